// Groups a tournament's games into the cells of a cross-table.

import { isCanceled, isOver, opposite, playerOf, winnerOf } from "../game/rules";
import { type Game, Mark, type Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { TournamentGame } from "../gen/tictactoe/v1/tournament_pb";

/** An entrant's games against one opponent. */
export interface Pairing {
  opponent: string;
  round: number;
  games: Game[];
  /** The entrant's points from these games. */
  points: number;
  /** The number of games that ended in a win or a draw. */
  resultCount: number;
}

/**
 * Returns a key that identifies an entrant. An entrant's player id changes if another player uses their entry code, so
 * the key uses the name, which stays the same and is unique in the tournament. A deleted player has no name, so their
 * key uses the id.
 */
export const keyOf = (player?: Player): string => (player?.name ? `name ${player.name}` : `id ${player?.id}`);

/** Returns all pairings, indexed by the entrant's key and then by the opponent's key. */
export function pairingsIn(games: TournamentGame[]): Map<string, Map<string, Pairing>> {
  const all = new Map<string, Map<string, Pairing>>();
  for (const { game, round } of games) {
    if (!game) continue;
    for (const side of [Mark.X, Mark.O]) {
      const [entrant, opponent] = [keyOf(playerOf(game, side)), keyOf(playerOf(game, opposite(side)))];
      const pairings = all.get(entrant) ?? new Map<string, Pairing>();
      const pairing = pairings.get(opponent) ?? { opponent, round, games: [], points: 0, resultCount: 0 };
      all.set(entrant, pairings.set(opponent, pairing));
      pairing.games.push(game);
      if (isOver(game) && !isCanceled(game)) {
        const winner = winnerOf(game);
        pairing.resultCount++;
        pairing.points += winner ? Number(winner === side) : 0.5;
      }
    }
  }
  return all;
}
