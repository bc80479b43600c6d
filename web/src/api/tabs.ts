// Coordinates connections between tabs. A browser allows six HTTP/1.1 connections to a host across all its tabs, and
// each stream or long-running call holds one. Only the most recently used tabs therefore keep a stream open, and the
// other tabs poll. Matchmaking holds one more connection, and runs in at most one tab.

import { randomId } from "./server";

const maxStreamingTabs = 3;
export const pollMs = 1000;

/** The heartbeat interval that each stream asks the server for. */
export const heartbeat = { seconds: 10n };
/** A stream that is silent for this long has missed two heartbeats, and is considered dead. */
export const streamTimeoutMs = 25_000;

interface Message {
  /** The id of the tab that the user has just used. */
  used?: string;
  /** True if the sender has started matchmaking. */
  seeking?: boolean;
}

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("tictactoe:tabs");
  } catch {
    return undefined; // Firefox throws an error if cookies are blocked.
  }
}

const tabId = randomId();
const channel = openChannel();
const moreRecentTabs = new Set<string>();
const interruptions = new Set<() => void>();
/**
 * Resolves when the page is shown. No call starts until then, because a call from a page in the back/forward cache
 * would keep its connection open.
 */
let pageShown: Promise<unknown> = Promise.resolve();
let onOtherTabMatchmaking: (() => void) | undefined;

const broadcast = (message: Message): void => channel?.postMessage(message);

export const canHoldConnection = (): boolean => moreRecentTabs.size < maxStreamingTabs;

function interrupt(): void {
  for (const interruption of interruptions) interruption();
}

function markTabUsed(): void {
  moreRecentTabs.clear();
  broadcast({ used: tabId });
}

/**
 * Runs matchmaking in this tab and stops it in all other tabs. Calls `stop` if another tab starts matchmaking later.
 */
export function withExclusiveMatchmaking<T>(stop: () => void, run: () => Promise<T>): Promise<T> {
  onOtherTabMatchmaking = stop;
  broadcast({ seeking: true });
  return run().finally(() => {
    onOtherTabMatchmaking = undefined;
  });
}

channel?.addEventListener("message", ({ data }: MessageEvent<Message>) => {
  if (data.seeking) onOtherTabMatchmaking?.();
  if (data.used) moreRecentTabs.add(data.used);
  if (!canHoldConnection()) interrupt();
});

/** Restarts open calls, because their connections might be dead after a phone has slept or changed networks. */
function wake(): void {
  if (document.hidden) return;
  markTabUsed();
  interrupt();
}

for (const event of ["focus", "pointerdown", "keydown"]) addEventListener(event, markTabUsed);
addEventListener("online", wake);
addEventListener("pagehide", () => {
  pageShown = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  interrupt();
});
document.addEventListener("visibilitychange", wake);
markTabUsed();

/** Runs a long-running call. Returns undefined if the call was interrupted and should be retried. */
export async function interruptible<T>(
  signal: AbortSignal,
  call: (attempt: AbortController) => Promise<T>,
): Promise<T | undefined> {
  await pageShown;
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
