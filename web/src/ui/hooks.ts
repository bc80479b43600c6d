import { useEffect, useRef, useState } from "preact/hooks";
import { refusal } from "../api/refusals";

export type Task = (signal: AbortSignal) => Promise<unknown>;

export interface Action {
  busy: boolean;
  /** Why the last one failed, in plain words. */
  problem: string;
  setProblem(problem: string): void;
  /** Runs a task, unless one is under way. Leaving the page cancels it. */
  run(task: Task): void;
  cancel(): void;
}

export function useAction(): Action {
  const running = useRef<AbortController | undefined>(undefined);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const { current: cancel } = useRef(() => running.current?.abort());
  useEffect(() => {
    addEventListener("pagehide", cancel); // A page that is kept for the Back button keeps its calls open.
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
    setProblem("");
    await task(signal).catch((error) => signal.aborted || setProblem(refusal(error)));
    running.current = undefined;
    setBusy(false);
  }
  return { busy, problem, setProblem, run, cancel };
}

/** Runs a task while its component is shown, and anew whenever its key changes. Returns why it failed, if it did. */
export function useTask(key: unknown, task: Task): string {
  const [problem, setProblem] = useState("");
  useEffect(() => {
    const life = new AbortController();
    setProblem("");
    task(life.signal).catch((error) => life.signal.aborted || setProblem(refusal(error)));
    return () => life.abort();
  }, [key]);
  return problem;
}

/** Sets the title. The heading that gets the ref takes the focus whenever its holder has vanished. */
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

/** Returns a listener that swallows the second half of a double click, if another button has come under the pointer. */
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
