// Matchmaking: finding a random opponent.

import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import { api } from "../api/server";
import { interruptible } from "../api/tabs";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";

type Request = Parameters<typeof api.findMatch>[0];

/**
 * The time limit for one FindMatch call, because a proxy would close a much longer one. The next call has the same
 * request id, so the player keeps their position in the queue.
 */
const callTimeoutMs = 25_000;
/** FindMatch sends nothing while it waits, so a call that has not failed after this time counts as connected. */
const connectMs = 1000;

export async function findOpponent(me: SavedPlayer, request: Request, signal: AbortSignal): Promise<Game | undefined> {
  for (;;) {
    const found = await callAs(me, signal, ({ headers }, connected) =>
      interruptible(signal, (attempt) => {
        setTimeout(() => attempt.abort(), callTimeoutMs);
        setTimeout(() => attempt.signal.aborted || connected(), connectMs);
        return api.findMatch(request, { headers, signal: attempt.signal });
      }),
    );
    if (found) return found.game;
  }
}

/** Cancels a matchmaking request. Returns the game if an opponent was found just before the cancellation. */
export async function cancelMatchmaking(me: SavedPlayer, { requestId }: Request): Promise<Game | undefined> {
  const cancellation = callAs(me, AbortSignal.timeout(callTimeoutMs), (options) =>
    api.cancelFindMatch({ requestId }, options),
  );
  // An error is ignored, because aborting the FindMatch call has already stopped matchmaking. The only cost is that the
  // user is not told about a game that was created at the last moment.
  return (await cancellation.catch(() => undefined))?.game;
}
