// Keeps up with a game. Each snapshot is whole, so after a break the latest will do.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Game } from "./gen/tictactoe/v1/tictactoe_pb";
import { seatHeaders } from "./players";
import { isCancelled } from "./rules";
import { api, persist, setAway, sleep, timeoutMs } from "./server";
import { interruptible, mayWait } from "./tabs";

const heartbeatSeconds = 10;
const silenceMs = 2500 * heartbeatSeconds;
const pollMs = 1000;

let skewMs = 0;

/** Returns the time by the server's clock. */
export const serverNow = (): number => Date.now() + skewMs;

export async function follow(gameId: string, signal: AbortSignal, show: (game: Game) => void): Promise<void> {
  const stream = async (attempt: AbortController): Promise<boolean> => {
    const expectNews = () => setTimeout(() => attempt.abort(), silenceMs);
    let silence = expectNews();
    const request = { gameId, awaitRematch: true, heartbeat: { seconds: BigInt(heartbeatSeconds) } };
    for await (const { event } of api.watch(request, { signal: attempt.signal, headers: seatHeaders(gameId) })) {
      clearTimeout(silence);
      silence = expectNews();
      setAway(false);
      if (event.case === "game") show(event.value);
      if (event.case === "heartbeat" && event.value.serverTime) {
        skewMs = timestampMs(event.value.serverTime) - Date.now();
      }
    }
    return true;
  };
  const poll = async (): Promise<boolean> => {
    const { game } = await api.getStatus({ gameId }, { signal, timeoutMs });
    if (game) show(game);
    await sleep(pollMs);
    return game !== undefined && (isCancelled(game) || game.rematchGameId !== "");
  };
  for (let ended: boolean | undefined; !ended; ) {
    ended = await persist(signal, () => (mayWait() ? interruptible(signal, stream) : poll()));
  }
}
