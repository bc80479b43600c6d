// Access to localStorage (shared by all tabs) and sessionStorage (one per tab).

type Scope = "localStorage" | "sessionStorage";

/** The fallback for browsers that block storage. Its contents are lost on reload. */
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

/** Loads a value that `saveJSON` stored, or returns undefined if there is none. */
export function loadJSON<T>(scope: Scope, key: string): T | undefined {
  const text = load(scope, key);
  return text ? JSON.parse(text) : undefined;
}

export const saveJSON = (scope: Scope, key: string, value: unknown): void => save(scope, key, JSON.stringify(value));
