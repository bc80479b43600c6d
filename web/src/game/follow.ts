// Keeps up with a game. Each snapshot is whole, so after a break the latest will do.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { CallOptions } from "@connectrpc/connect";
import { usable } from "../api/keyring";
import { callAs } from "../api/players";
import { reasonOf } from "../api/refusals";
import { api, ask, type Call, sleep } from "../api/server";
import { heartbeat, interruptible, mayWait, pollMs, silenceMs } from "../api/tabs";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Event } from "./model";

let skewMs = 0;

/** Returns the time by the server's clock. */
export const serverNow = (): number => Date.now() + skewMs;

/** Reports a game's news until a snapshot is the last that is wanted. A player who follows it is seen to be there. */
export async function follow(
  gameId: string,
  playerId: string | undefined,
  isLast: (game: Game) => boolean,
  signal: AbortSignal,
  report: (event: Event) => void,
): Promise<void> {
  let latest: Game | undefined;

  async function stream(attempt: AbortController, { headers }: CallOptions, connected: () => void): Promise<void> {
    const expectNews = () => setTimeout(() => attempt.abort(), silenceMs);
    let silence = expectNews();
    let asked: number | undefined = performance.now();
    const request = { gameId, awaitRematch: true, presence: true, heartbeat };
    for await (const { event } of api.watch(request, { signal: attempt.signal, headers })) {
      clearTimeout(silence);
      connected();
      if (event.case === "game") {
        latest = event.value;
        report({ type: "snapshot", game: latest, arrived: performance.now(), asked });
        asked = undefined;
        if (isLast(latest)) return;
      } else if (event.case === "presence") {
        if (latest) report({ type: "presence", gameId: latest.id, presence: event.value });
      } else if (event.case === "heartbeat") {
        const { serverTime, deadline } = event.value;
        if (serverTime) skewMs = timestampMs(serverTime) - Date.now();
        if (deadline && latest) report({ type: "deadline", game: latest, deadlineMs: timestampMs(deadline) });
        // A tab that may not hold a connection polls with brief streams, as only a heartbeat has the deadline in force.
        if (!mayWait()) return;
      }
      silence = expectNews();
    }
  }

  const call: Call<unknown> = (options, connected) => interruptible(signal, (at) => stream(at, options, connected));
  while (!latest || !isLast(latest)) {
    const me = usable().find(({ id }) => id === playerId);
    await (me ? callAs(me, signal, call) : ask(signal, call)).catch((error) => {
      if (!["INVALID_TOKEN", "UNKNOWN_VERSION"].includes(reasonOf(error))) throw error;
    });
    if (!mayWait()) await sleep(pollMs);
  }
}
