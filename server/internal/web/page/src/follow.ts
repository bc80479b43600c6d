// Keeps up with a game. Each snapshot is whole, so after a break the latest will do.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Game, Heartbeat } from "./gen/tictactoe/v1/tictactoe_pb";
import { seatHeaders } from "./players";
import { api, persist, setAway, sleep } from "./server";
import { interruptible, mayWait } from "./tabs";

const heartbeatSeconds = 10;
const silenceMs = 2500 * heartbeatSeconds;
const pollMs = 1000;

let skewMs = 0;

/** Returns the time by the server's clock. */
export const serverNow = (): number => Date.now() + skewMs;

/** Holds the deadline that the last heartbeat gave, and the snapshot that it followed. */
let inForce: { gameId: string; version: number; deadlineMs: number } | undefined;

/** Returns when a game's time runs out. That is later than its snapshot says if the server has been down since. */
export function deadlineOf(game: Game): number | undefined {
  if (inForce?.gameId === game.id && inForce.version === game.version) return inForce.deadlineMs;
  return game.deadline && timestampMs(game.deadline);
}

function noteHeartbeat({ serverTime, deadline }: Heartbeat, after: Game | undefined): void {
  if (serverTime) skewMs = timestampMs(serverTime) - Date.now();
  if (deadline && after) inForce = { gameId: after.id, version: after.version, deadlineMs: timestampMs(deadline) };
}

export async function follow(gameId: string, signal: AbortSignal, show: (game: Game) => void): Promise<void> {
  /** Reads a stream to its end or, if brief, only until it has caught up. Returns whether it came to its end. */
  const stream = async (attempt: AbortController, brief: boolean): Promise<boolean> => {
    const expectNews = () => setTimeout(() => attempt.abort(), silenceMs);
    let silence = expectNews();
    let latest: Game | undefined;
    const request = { gameId, awaitRematch: true, heartbeat: { seconds: BigInt(heartbeatSeconds) } };
    for await (const { event } of api.watch(request, { signal: attempt.signal, headers: seatHeaders(gameId) })) {
      clearTimeout(silence);
      setAway(false);
      if (event.case === "game") {
        latest = event.value;
        show(latest);
      } else if (event.case === "heartbeat") {
        noteHeartbeat(event.value, latest);
        if (brief) return false;
      }
      silence = expectNews();
    }
    return true;
  };
  let ended: boolean | undefined;
  while (!ended) {
    // A tab that may not hold a connection polls with brief streams, as only a heartbeat has the deadline in force.
    ended = await persist(signal, () => interruptible(signal, (attempt) => stream(attempt, !mayWait())));
    if (!mayWait()) await sleep(pollMs);
  }
}
