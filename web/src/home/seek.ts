// The search for a random opponent.

import type { Me } from "../api/keyring";
import { callAs } from "../api/players";
import { api } from "../api/server";
import { interruptible } from "../api/tabs";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";

type Request = Parameters<typeof api.findMatch>[0];

/** A proxy would cut off a call that waited much longer. The next keeps its place, by its request id. */
const spellMs = 25_000;
/** A call that waits says nothing, so one that has not failed by now counts as connected. */
const connectMs = 1000;

export async function seek(me: Me, request: Request, signal: AbortSignal): Promise<Game | undefined> {
  for (;;) {
    const found = await callAs(me, signal, ({ headers }, connected) =>
      interruptible(signal, (attempt) => {
        setTimeout(() => attempt.abort(), spellMs);
        setTimeout(() => attempt.signal.aborted || connected(), connectMs);
        return api.findMatch(request, { headers, signal: attempt.signal });
      }),
    );
    if (found) return found.game;
  }
}

/** Cancels a search, and returns its game if an opponent was found just before. */
export async function cancelSearch(me: Me, { requestId }: Request): Promise<Game | undefined> {
  const cancellation = callAs(me, AbortSignal.timeout(spellMs), (options) =>
    api.cancelFindMatch({ requestId }, options),
  );
  // If this fails, hanging up has still stopped the search, but a game made just before goes unreported.
  return (await cancellation.catch(() => undefined))?.game;
}
