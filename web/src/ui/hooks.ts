import { useEffect, useRef, useState } from "preact/hooks";
import { errorMessage } from "../api/errors";

export type Task = (signal: AbortSignal) => Promise<unknown>;

/** Runs the tasks that the user starts, one at a time. */
export interface TaskRunner {
  busy: boolean;
  /** The error message from the last task, or "" if it did not fail. */
  errorText: string;
  setErrorText(errorText: string): void;
  /** Runs a task, unless one is already running. Leaving the page cancels the task. */
  run(task: Task): void;
  cancel(): void;
}

export function useTaskRunner(): TaskRunner {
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
export function useHeading(title?: string) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title ? `${title} · tictactoe` : "tictactoe";
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  });
  return heading;
}
