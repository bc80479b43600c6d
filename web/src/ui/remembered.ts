// State that belongs to an entry in the browser's history, so that Back, Forward and a reload restore it. It is not
// kept in history.state, because Safari limits how often that may change.

import { useState } from "preact/hooks";
import { loadJSON, saveJSON } from "../lib/storage";

export type Remembered = Record<string, unknown>;

const recallAll = (entry: string): Remembered => loadJSON("sessionStorage", `entry:${entry}`) ?? {};

export const recall = <T>(entry: string, key: string): T | undefined => recallAll(entry)[key] as T | undefined;

export function remember(entry: string, values: Remembered): void {
  saveJSON("sessionStorage", `entry:${entry}`, { ...recallAll(entry), ...values });
}

/** Like useState, for a value that is remembered in the current history entry. It must be encodable as JSON. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const [entry] = useState<string>(history.state?.entry);
  const [value, setValue] = useState(() => recall<T>(entry, key) ?? initial);
  function set(next: T): void {
    remember(entry, { [key]: next });
    setValue(next);
  }
  return [value, set];
}
