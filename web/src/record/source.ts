// A record that the user has pasted or chosen, with the options for reading it. The server parses it and stores
// nothing, so the tab keeps it in order to send it again after a reload.

import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { binaryApi, callSlowMethod } from "../api/server";
import type { Notation } from "../game/notation";
import type { ReadRecordResponse, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { randomId } from "../lib/random";
import { loadJSON, saveJSON } from "../lib/storage";

/** The server's limit on the size of a record. */
export const maxKiB = 60;

export interface ReadOptions {
  /** The numbers are the text of their fields. An empty `winLength` or `encoding` selects the server's default. */
  size: string;
  winLength: string;
  encoding: string;
  variant?: Variant;
}

export const defaultOptions: ReadOptions = { size: "15", winLength: "", encoding: "" };

/** The contents of the form. If `file` is set, `text` is empty. */
export interface Draft {
  text: string;
  file?: { name: string; base64: string };
  options: ReadOptions;
}

export interface Source extends Draft {
  id: string;
  notation: Notation;
}

const isTooLarge = (bytes: number): boolean => bytes > maxKiB * 1024;
const textBytes = (text: string): number => new Blob([text]).size;

function checkSize(bytes: number): void {
  if (!isTooLarge(bytes)) return;
  throw new Error(
    `the record has ${Math.ceil(bytes / 1024).toLocaleString("en")} KiB, and the limit is ${maxKiB} KiB. ` +
      "Paste only the games that you need, or open the file with “tictactoe replay” in a terminal",
  );
}

/** Reads a file that the user has chosen. Fails without reading it if it is too large. */
export async function loadFile(file: File): Promise<Draft["file"]> {
  checkSize(file.size);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("the file cannot be opened. If it is a folder, choose a file in it");
  });
  return { name: file.name, base64: base64Encode(new Uint8Array(content)) };
}

/** Returns the source for a completed form. Fails if the form has no record, or one that is too large. */
export function sourceFrom(draft: Draft, notation: Notation): Source {
  if (!draft.file && draft.text.trim() === "") throw new Error("paste a record or choose a file first");
  checkSize(textBytes(draft.text));
  return { ...draft, id: randomId(), notation };
}

export function readRecord(source: Source, gameIndex: number, signal: AbortSignal): Promise<ReadRecordResponse> {
  const { text, file, options, notation } = source;
  const request = {
    content: file
      ? { case: "file" as const, value: base64Decode(file.base64) }
      : { case: "text" as const, value: text },
    gameIndex,
    notation,
    encoding: options.encoding,
    variant: options.variant,
    size: options.size ? Number(options.size) : undefined,
    winLength: options.winLength ? Number(options.winLength) : undefined,
  };
  return callSlowMethod(signal, (callOptions) => binaryApi.readRecord(request, callOptions));
}

export const loadDraft = (): Draft =>
  loadJSON<Draft>("sessionStorage", "record-draft") ?? { text: "", options: defaultOptions };

/** Text that is too large to send is not saved, because it could fill the tab's storage. */
export const saveDraft = (draft: Draft): void =>
  saveJSON("sessionStorage", "record-draft", isTooLarge(textBytes(draft.text)) ? { ...draft, text: "" } : draft);

/** The number of opened records that each tab keeps for its Back button. */
const maxSavedSources = 5;

const savedSources = () => loadJSON<Source[]>("sessionStorage", "records") ?? [];

export const loadSource = (id?: string): Source | undefined => savedSources().find((source) => source.id === id);

export const saveSource = (source: Source): void =>
  saveJSON("sessionStorage", "records", [...savedSources(), source].slice(-maxSavedSources));
