// Sorts a tournament's games into the cells of a cross-table.

import { isCancelled, isOver, opposite, playerOf, winnerOf } from "../game/rules";
import { type Game, Mark, type Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { TournamentGame } from "../gen/tictactoe/v1/tournament_pb";

/** An entrant's games against one opponent. */
export interface Meeting {
  opponent: string;
  round: number;
  games: Game[];
  /** The entrant's points, and how many games have a result. */
  points: number;
  decided: number;
}

/** A place may change hands and keep its name, which no other entrant has. A deleted player has only an id. */
export const keyOf = (player?: Player): string => (player?.name ? `name ${player.name}` : `id ${player?.id}`);

/** Returns each entrant's meetings, by the keys of both. */
export function meetingsIn(games: TournamentGame[]): Map<string, Map<string, Meeting>> {
  const all = new Map<string, Map<string, Meeting>>();
  for (const { game, round } of games) {
    if (!game) continue;
    for (const side of [Mark.X, Mark.O]) {
      const [entrant, opponent] = [keyOf(playerOf(game, side)), keyOf(playerOf(game, opposite(side)))];
      const meetings = all.get(entrant) ?? new Map<string, Meeting>();
      const meeting = meetings.get(opponent) ?? { opponent, round, games: [], points: 0, decided: 0 };
      all.set(entrant, meetings.set(opponent, meeting));
      meeting.games.push(game);
      if (isOver(game) && !isCancelled(game)) {
        const winner = winnerOf(game);
        meeting.decided++;
        meeting.points += winner ? Number(winner === side) : 0.5;
      }
    }
  }
  return all;
}
