// A browser allows six HTTP/1.1 connections to a host over all its tabs, and a
// call that waits holds one. So only the tabs used last may wait; the rest poll.

import { randomId } from "./server";

const waitingTabs = 3;

const me = randomId();
const channel = new BroadcastChannel("tictactoe");
const usedSince = new Set<string>();
const interruptions = new Set<() => void>();

export const mayWait = (): boolean => usedSince.size < waitingTabs;

function interrupt(): void {
  for (const interruption of interruptions) interruption();
}

function claim(): void {
  usedSince.clear();
  channel.postMessage(me);
}

channel.onmessage = (event: MessageEvent<string>) => {
  usedSince.add(event.data);
  if (!mayWait()) interrupt();
};

/** A phone that slept, or changed networks, may hold a connection that is dead. */
function wake(): void {
  if (document.hidden) return;
  claim();
  interrupt();
}

for (const event of ["focus", "pointerdown", "keydown"]) addEventListener(event, claim);
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
claim();

/** Runs a call that waits. Returns undefined if it was cut short and should be made again. */
export async function interruptible<T>(
  signal: AbortSignal,
  call: (attempt: AbortController) => Promise<T>,
): Promise<T | undefined> {
  signal.throwIfAborted();
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  signal.addEventListener("abort", abort);
  interruptions.add(abort);
  try {
    return await call(attempt);
  } catch (error) {
    if (!attempt.signal.aborted) throw error;
    return undefined;
  } finally {
    signal.removeEventListener("abort", abort);
    interruptions.delete(abort);
    abort();
  }
}
