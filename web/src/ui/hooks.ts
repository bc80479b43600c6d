import { useEffect, useRef, useState } from "preact/hooks";
import { errorMessage } from "../api/errors";

export type Task = (signal: AbortSignal) => Promise<unknown>;

export interface Action {
  busy: boolean;
  /** The error message from the last task, or "" if it did not fail. */
  errorText: string;
  setErrorText(errorText: string): void;
  /** Runs a task, unless one is already running. Leaving the page cancels the task. */
  run(task: Task): void;
  cancel(): void;
}

export function useAction(): Action {
  const running = useRef<AbortController | undefined>(undefined);
  const [busy, setBusy] = useState(false);
  const [errorText, setErrorText] = useState("");
  const { current: cancel } = useRef(() => running.current?.abort());
  useEffect(() => {
    addEventListener("pagehide", cancel); // A page in the back/forward cache would keep its calls open.
    return () => {
      removeEventListener("pagehide", cancel);
      cancel();
    };
  }, [cancel]);

  async function run(task: Task): Promise<void> {
    if (running.current) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setBusy(true);
    setErrorText("");
    await task(signal).catch((error) => signal.aborted || setErrorText(errorMessage(error)));
    running.current = undefined;
    setBusy(false);
  }
  return { busy, errorText, setErrorText, run, cancel };
}

/**
 * Runs a task while the component is mounted, and restarts it when `key` changes. Returns its error message, if any.
 */
export function useTask(key: unknown, task: Task): string {
  const [errorText, setErrorText] = useState("");
  useEffect(() => {
    const controller = new AbortController();
    setErrorText("");
    task(controller.signal).catch((error) => controller.signal.aborted || setErrorText(errorMessage(error)));
    return () => controller.abort();
  }, [key]);
  return errorText;
}

/**
 * Sets the document title, and returns a ref for the heading. The heading receives the focus whenever no other element
 * has it, for example after the focused element is removed.
 */
export function useHeading(title: string) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title;
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  });
  return heading;
}

interface Click {
  label: string;
  x: number;
  y: number;
  time: number;
}

/**
 * Returns a listener that ignores the second click of a double click if a different button is now under the pointer.
 */
export function useDoubleClickGuard(): (event: MouseEvent) => void {
  const last = useRef<Click | undefined>(undefined);
  return (event) => {
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const label = (event.target as Element).closest("button, a")?.textContent ?? "";
    const before = last.current;
    const byPointer = event.detail > 0;
    if (
      before &&
      byPointer &&
      label !== before.label &&
      time - before.time < 400 &&
      Math.hypot(x - before.x, y - before.y) < 12
    ) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last.current = { label, x, y, time };
    }
  };
}
