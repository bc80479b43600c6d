// A browser allows six HTTP/1.1 connections to a host over all its tabs, and a call that waits holds one. So only the
// tabs used last may wait on a game, and the rest poll. One more may wait for an opponent.

import { randomId } from "./server";

const waitingTabs = 3;
export const pollMs = 1000;

/** A stream asks for a heartbeat, and is taken for dead once it has missed two. */
export const heartbeat = { seconds: 10n };
export const silenceMs = 25_000;

interface Message {
  used?: string;
  seeking?: boolean;
}

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("tictactoe:tabs");
  } catch {
    return undefined; // Firefox refuses one where cookies are blocked.
  }
}

const me = randomId();
const channel = openChannel();
const usedSince = new Set<string>();
const interruptions = new Set<() => void>();
/** A page that is kept for the Back button would keep a new call open, so none is made until it is shown again. */
let shown: Promise<unknown> = Promise.resolve();
let onOtherSeeker: (() => void) | undefined;

const tell = (message: Message): void => channel?.postMessage(message);

export const mayWait = (): boolean => usedSince.size < waitingTabs;

function interrupt(): void {
  for (const interruption of interruptions) interruption();
}

function claim(): void {
  usedSince.clear();
  tell({ used: me });
}

/** Runs a search for an opponent, and stops that of any other tab. It calls stop if another tab does the same. */
export function asOnlySeeker<T>(stop: () => void, search: () => Promise<T>): Promise<T> {
  onOtherSeeker = stop;
  tell({ seeking: true });
  return search().finally(() => {
    onOtherSeeker = undefined;
  });
}

channel?.addEventListener("message", ({ data }: MessageEvent<Message>) => {
  if (data.seeking) onOtherSeeker?.();
  if (data.used) usedSince.add(data.used);
  if (!mayWait()) interrupt();
});

/** A phone that slept, or changed networks, may hold a connection that is dead. */
function wake(): void {
  if (document.hidden) return;
  claim();
  interrupt();
}

for (const event of ["focus", "pointerdown", "keydown"]) addEventListener(event, claim);
addEventListener("online", wake);
addEventListener("pagehide", () => {
  shown = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  interrupt();
});
document.addEventListener("visibilitychange", wake);
claim();

/** Runs a call that waits. Returns undefined if it was cut short and should be made again. */
export async function interruptible<T>(
  signal: AbortSignal,
  call: (attempt: AbortController) => Promise<T>,
): Promise<T | undefined> {
  await shown;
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
