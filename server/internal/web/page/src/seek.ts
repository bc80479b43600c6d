// The wait for the next comer.

import type { Game } from "./gen/tictactoe/v1/tictactoe_pb";
import type { Me } from "./keyring";
import { callAs } from "./players";
import { api, sleep } from "./server";
import { interruptible } from "./tabs";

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

/** A server may pair a seeker in the moment that they leave, or for three seconds if their own has died. */
const lateLooksMs = [0, 1000, 3000];

/** Returns the game that a search has made although it was stopped, if any. */
export async function foundAnyway(me: Me, { requestId }: Request): Promise<Game | undefined> {
  const signal = AbortSignal.timeout(spellMs);
  // The size is wrong on purpose. A request that was paired gets its game, and any other is refused and not queued.
  const repeat = { requestId, rules: { size: 0 } };
  for (const ms of lateLooksMs) {
    await sleep(ms);
    const found = await callAs(me, signal, (options) => api.findMatch(repeat, options)).catch(() => undefined);
    if (found) return found.game;
  }
  return undefined;
}
