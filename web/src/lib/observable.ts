import { useEffect, useState } from "preact/hooks";

/** A value that belongs to the whole page. */
export interface Observable<T> {
  get(): T;
  set(value: T): void;
  /** Returns the value, and draws the component again whenever it changes. */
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
