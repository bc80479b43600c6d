import { useEffect, useState } from "preact/hooks";

/** A value that is shared by the whole application. */
export interface Observable<T> {
  get(): T;
  set(value: T): void;
  /** Calls `listener` whenever the value is set, until `signal` is aborted. */
  subscribe(signal: AbortSignal, listener: () => void): void;
  /** A hook that returns the value, and renders the component again whenever the value changes. */
  use(): T;
}

export function observable<T>(value: T): Observable<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(signal, listener) {
      listeners.add(listener);
      signal.addEventListener("abort", () => listeners.delete(listener));
    },
    use() {
      const [, show] = useState(value);
      useEffect(() => {
        const listener = () => show(value);
        listeners.add(listener);
        listener();
        return () => listeners.delete(listener);
      }, []);
      return value;
    },
  };
}
