// The form in which the user pastes a record, chooses a file or drops one.

import { useRef, useState } from "preact/hooks";
import { lookFor } from "../game/look";
import { useHeading, useTaskRunner } from "../ui/hooks";
import { useFileDrop } from "./drop";
import { boardOfList, Options } from "./options";
import { showGame, showList } from "./places";
import { type Draft, loadDraft, loadFile, maxKiB, readRecord, saveDraft, saveSource, sourceFrom } from "./source";

export function RecordForm() {
  const heading = useHeading("Review a game record");
  const runner = useTaskRunner();
  const picker = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState(loadDraft);
  const isDragging = useFileDrop(openFiles);

  function change(next: Draft): void {
    saveDraft(next);
    setDraft(next);
    runner.setErrorText("");
  }

  async function open(given: Draft, signal: AbortSignal): Promise<void> {
    const source = sourceFrom(given, lookFor(boardOfList(given.options)).notation);
    const { games } = await readRecord(source, 0, signal);
    saveSource(source);
    if (games.length > 1) showList(source);
    else showGame(source, 0);
  }

  function openFiles([file, ...others]: File[]): void {
    if (!file) return;
    runner.run(async (signal) => {
      if (others.length > 0) throw new Error("drop only one file at a time");
      const next = { ...draft, text: "", file: await loadFile(file) };
      change(next);
      await open(next, signal);
    });
  }

  function openChosen(input: HTMLInputElement): void {
    openFiles(Array.from(input.files ?? []));
    input.value = ""; // Otherwise choosing the same file again would have no effect.
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    runner.run((signal) => open(draft, signal));
  }

  return (
    <main class="narrow">
      <form class={`stack record-form ${isDragging ? "dragging" : ""}`} onSubmit={submit} autocomplete="off">
        <h1 ref={heading} tabIndex={-1}>
          Review a game record
        </h1>
        <p class="quiet">
          The record can be SGF, PlayOK text, RenjuNet XML, .psq, JSON Lines or a list of moves, up to {maxKiB} KiB. The
          server reads it but does not store it.
        </p>
        <div class="chosen-file">
          <button type="button" onClick={() => picker.current?.click()}>
            Choose a file
          </button>
          <bdi class={draft.file ? undefined : "quiet"}>{draft.file?.name ?? "or drop one on this page"}</bdi>
          <input ref={picker} type="file" hidden onChange={(event) => openChosen(event.currentTarget)} />
        </div>
        <label class="field">
          Or paste the record
          <textarea
            rows={4}
            placeholder="h8 i9 h9 h10"
            spellcheck={false}
            autocapitalize="off"
            value={draft.text}
            onInput={(event) => change({ text: event.currentTarget.value, options: draft.options })}
          />
        </label>
        <Options options={draft.options} onChange={(options) => change({ ...draft, options })} />
        <div class="submit">
          <div class="feedback">
            <p role="alert">{runner.errorText}</p>
          </div>
          <button type="submit" class="primary" aria-disabled={runner.busy}>
            Review
          </button>
        </div>
      </form>
    </main>
  );
}
