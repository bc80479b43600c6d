// Watches a game. Each snapshot is complete, so only the latest one is needed after a reconnect.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { CallOptions } from "@connectrpc/connect";
import { reasonOf } from "../api/errors";
import { usablePlayers } from "../api/keyring";
import { callAs } from "../api/players";
import { api, type Call, callWithRetry, sleep } from "../api/server";
import { canHoldConnection, heartbeat, interruptible, pollMs, streamTimeoutMs } from "../api/tabs";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Event } from "./model";

let skewMs = 0;

/** Returns the current time according to the server's clock. */
export const serverNow = (): number => Date.now() + skewMs;

/**
 * Passes a game's events to `report`, until `isLast` returns true for a snapshot. Until then, the server shows the
 * player with `playerId` as present.
 */
export async function follow(
  gameId: string,
  playerId: string | undefined,
  isLast: (game: Game) => boolean,
  signal: AbortSignal,
  report: (event: Event) => void,
): Promise<void> {
  let latest: Game | undefined;

  async function stream(attempt: AbortController, { headers }: CallOptions, connected: () => void): Promise<void> {
    const startTimeout = () => setTimeout(() => attempt.abort(), streamTimeoutMs);
    let timeout = startTimeout();
    let requestedAt: number | undefined = performance.now();
    const request = { gameId, awaitRematch: true, presence: true, heartbeat };
    for await (const { event } of api.watch(request, { signal: attempt.signal, headers })) {
      clearTimeout(timeout);
      connected();
      if (event.case === "game") {
        latest = event.value;
        report({ type: "snapshot", game: latest, arrived: performance.now(), requestedAt });
        requestedAt = undefined;
        if (isLast(latest)) return;
      } else if (event.case === "presence") {
        if (latest) report({ type: "presence", gameId: latest.id, presence: event.value });
      } else if (event.case === "heartbeat") {
        const { serverTime, deadline } = event.value;
        if (serverTime) skewMs = timestampMs(serverTime) - Date.now();
        if (deadline && latest) report({ type: "deadline", game: latest, deadlineMs: timestampMs(deadline) });
        // A tab that cannot hold a connection polls: it opens a stream, and closes it after the first heartbeat. It
        // cannot poll with GetStatus, because only a heartbeat has the current deadline.
        if (!canHoldConnection()) return;
      }
      timeout = startTimeout();
    }
  }

  const call: Call<unknown> = (options, connected) =>
    interruptible(signal, (attempt) => stream(attempt, options, connected));
  while (!latest || !isLast(latest)) {
    const me = usablePlayers().find(({ id }) => id === playerId);
    await (me ? callAs(me, signal, call) : callWithRetry(signal, call)).catch((error) => {
      if (!["INVALID_TOKEN", "UNKNOWN_VERSION"].includes(reasonOf(error))) throw error;
    });
    if (!canHoldConnection()) await sleep(pollMs);
  }
}
