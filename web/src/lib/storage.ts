// What the browser keeps for the page: for all tabs, or for this one.

type Scope = "localStorage" | "sessionStorage";

/** Stands in where a browser forbids storage. What it holds lasts until a reload. */
const memory = new Map<string, string>();

export const storageWorks = (): boolean => memory.size === 0;

export function load(scope: Scope, key: string): string {
  try {
    return memory.get(key) ?? window[scope].getItem(`tictactoe:${key}`) ?? "";
  } catch {
    return "";
  }
}

export function save(scope: Scope, key: string, value: string): void {
  try {
    window[scope].setItem(`tictactoe:${key}`, value);
  } catch {
    memory.set(key, value);
  }
}
