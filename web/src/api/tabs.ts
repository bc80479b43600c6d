// Coordinates connections between tabs. A browser allows six HTTP/1.1 connections to a host across all its tabs, and
// each stream or long-running call holds one. Only the most recently used tabs therefore keep a stream open, and the
// other tabs poll. Matchmaking holds one more connection, and runs in at most one tab.

import { randomId } from "../lib/random";
import { restartLongCalls, suspendLongCalls } from "./connection";

const maxStreamingTabs = 3;

interface Message {
  /** The ID of the tab that the user has just used. */
  used?: string;
  /** True if the sender has started matchmaking. */
  matchmaking?: boolean;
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
let onOtherTabMatchmaking: (() => void) | undefined;

const broadcast = (message: Message): void => channel?.postMessage(message);

export const canHoldConnection = (): boolean => moreRecentTabs.size < maxStreamingTabs;

function markTabUsed(): void {
  moreRecentTabs.clear();
  broadcast({ used: tabId });
}

/**
 * Runs matchmaking in this tab and stops it in all other tabs. Calls `stop` if another tab starts matchmaking later.
 */
export function withExclusiveMatchmaking<T>(stop: () => void, run: () => Promise<T>): Promise<T> {
  onOtherTabMatchmaking = stop;
  broadcast({ matchmaking: true });
  return run().finally(() => {
    onOtherTabMatchmaking = undefined;
  });
}

channel?.addEventListener("message", ({ data }: MessageEvent<Message>) => {
  if (data.matchmaking) onOtherTabMatchmaking?.();
  if (data.used) moreRecentTabs.add(data.used);
});

/** Restarts open calls, because their connections might be dead after a phone has slept or changed networks. */
function wake(): void {
  if (document.hidden) return;
  markTabUsed();
  restartLongCalls();
}

for (const event of ["focus", "pointerdown", "keydown"]) addEventListener(event, markTabUsed);
addEventListener("online", wake);
addEventListener("pagehide", () => {
  // A call from a page in the back/forward cache would keep its connection open.
  suspendLongCalls(new Promise((resolve) => addEventListener("pageshow", resolve, { once: true })));
});
document.addEventListener("visibilitychange", wake);
markTabUsed();
