// Matchmaking: finding a random opponent.

import { restartable } from "../api/connection";
import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import { api, type Call, callSlowMethod } from "../api/server";
import type { FindMatchResponse, Game } from "../gen/tictactoe/v1/tictactoe_pb";

export type MatchRequest = Parameters<typeof api.findMatch>[0];

/**
 * The time limit for one FindMatch call, because a proxy would close a much longer one. The next call has the same
 * request id, so the player keeps their position in the queue.
 */
const callTimeoutMs = 25_000;

export async function waitForMatch(
  me: SavedPlayer,
  request: MatchRequest,
  signal: AbortSignal,
): Promise<Game | undefined> {
  const call: Call<FindMatchResponse | undefined> = ({ headers }) =>
    restartable(signal, (attempt) => {
      setTimeout(() => attempt.abort(), callTimeoutMs);
      return api.findMatch(request, { headers, signal: attempt.signal });
    });
  for (;;) {
    const found = await callAs(me, signal, call, callSlowMethod);
    if (found) return found.game;
  }
}
