import { useEffect, useRef, useState } from "preact/hooks";
import { refusal } from "./words";

export interface Actions {
  busy: boolean;
  /** Why the last action failed, in plain words. */
  problem: string;
  setProblem(problem: string): void;
  /** Runs an action, unless one is under way. Leaving the page cancels it. */
  run(action: (signal: AbortSignal) => Promise<unknown>): void;
  cancel(): void;
}

export function useActions(): Actions {
  const running = useRef<AbortController | undefined>(undefined);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  useEffect(() => () => running.current?.abort(), []);

  async function run(action: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setBusy(true);
    setProblem("");
    await action(signal).catch((error) => signal.aborted || setProblem(refusal(error)));
    running.current = undefined;
    setBusy(false);
  }
  return { busy, problem, setProblem, run, cancel: () => running.current?.abort() };
}

/** Runs a task for as long as its component is shown. Returns why it failed, if it did. */
export function useTask(task: (signal: AbortSignal) => Promise<unknown>): string {
  const first = useRef(task);
  const [problem, setProblem] = useState("");
  useEffect(() => {
    const life = new AbortController();
    first.current(life.signal).catch((error) => life.signal.aborted || setProblem(refusal(error)));
    return () => life.abort();
  }, []);
  return problem;
}

/** Sets the title. The heading that gets the ref takes the focus whenever its holder has vanished. */
export function useHeading(title: string) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title;
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [title]);
  return heading;
}
