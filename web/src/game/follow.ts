// Watches a game. Each snapshot is complete, so only the latest one is needed after a reconnect.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Trouble } from "../api/connection";
import { pollQuietly } from "../api/poll";
import { api } from "../api/server";
import { heartbeat } from "../api/stream";
import { keepWatching } from "../api/watch";
import type { Game, WatchResponse } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Event } from "./model";

interface Following {
  gameId: string;
  /** The player whom the server shows as present. */
  playerId?: string;
  /** A canceled rematch at which the stream must not end. */
  canceledRematchId?: string;
  isLast(game: Game): boolean;
  onTrouble?(trouble: Trouble | undefined): void;
}

/** Passes a game's events to `report`, until `isLast` returns true for a snapshot. */
export function follow(following: Following, signal: AbortSignal, report: (event: Event) => void): Promise<void> {
  const { gameId, playerId, canceledRematchId, isLast, onTrouble } = following;
  let latest: Game | undefined;
  function onMessage({ event }: WatchResponse, requestedAt?: number): boolean {
    if (event.case === "game") {
      latest = event.value;
      report({ type: "snapshot", game: latest, arrived: performance.now(), requestedAt });
    } else if (event.case === "presence" && latest) {
      report({ type: "presence", gameId: latest.id, presence: event.value });
    } else if (event.case === "heartbeat" && latest && event.value.deadline) {
      report({ type: "deadline", game: latest, deadlineMs: timestampMs(event.value.deadline) });
    }
    return !latest || !isLast(latest);
  }
  const request = { gameId, awaitRematch: true, canceledRematchId, presence: true, heartbeat };
  return keepWatching<WatchResponse>(signal, {
    playerId,
    open: (options) => api.watch(request, options),
    heartbeatOf: ({ event }) => (event.case === "heartbeat" ? event.value : undefined),
    onMessage,
    onTrouble,
  });
}

/** Passes a game's snapshot to `report` at intervals, while the page is visible. It ignores errors. */
export async function poll(
  gameId: string,
  intervalMs: number,
  signal: AbortSignal,
  report: (event: Event) => void,
): Promise<void> {
  await pollQuietly(signal, { intervalMs, timeoutMs: 2000 }, async (options) => {
    const { game } = await api.getStatus({ gameId }, options);
    if (game) report({ type: "snapshot", game, arrived: performance.now() });
  });
}
