// Describes a game from the point of view of one entrant.

import { sideName } from "../game/look";
import { isCanceled, isOver, opposite, playerOf, winnerOf } from "../game/rules";
import { isUnsettled } from "../game/swap2";
import { EndReason, type Game, Mark, type Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { standingOf } from "../tournament/state";
import { formatCount } from "../tournament/words";

/** Returns an entrant's side in one of their games. An earlier holder of the entry might have played it. */
export function sideOf(t: Tournament, { player, previousPlayerId }: Standing, game: Game): Mark {
  const clues: ((seated?: Player) => boolean)[] = [
    (seated) => seated?.id === player?.id || seated?.id === previousPlayerId,
    (seated) => seated?.name === player?.name,
    (seated) => !standingOf(t, seated?.id),
  ];
  const matches = clues.find((clue) => clue(game.x) !== clue(game.o));
  return matches?.(game.o) ? Mark.O : Mark.X;
}

/** Names an entrant's side, or returns a dash if no side has been chosen in a Swap2 game. */
export const describeSide = (game: Game, side: Mark): string => (isUnsettled(game) ? "–" : sideName(side, game.rules));

export const opponentOf = (game: Game, side: Mark): Player | undefined => playerOf(game, opposite(side));

export const isLoss = (game: Game, side: Mark): boolean => winnerOf(game) === opposite(side);

export function describeResult(game: Game, side: Mark): string {
  if (!isOver(game)) return "In progress";
  if (isCanceled(game)) return "Canceled";
  if (!winnerOf(game)) return "Draw";
  return isLoss(game, side) ? "Lost" : "Won";
}

/** Returns the words that follow a side's result, such as "on time". */
export function describeReason(game: Game, side: Mark): string {
  if (!isOver(game) || isCanceled(game)) return "";
  const lost = isLoss(game, side);
  switch (game.endReason) {
    case EndReason.LINE:
      return `in ${formatCount(game.moveCount ?? 0, "move")}`;
    case EndReason.BOARD_FULL:
      return "with no moves left";
    case EndReason.AGREEMENT:
      return "by agreement";
    case EndReason.RESIGNATION:
      return "by resignation";
    case EndReason.TIMEOUT:
      return "on time";
    case EndReason.ILLEGAL_MOVE:
      return lost ? "by making an illegal move" : "because the opponent made an illegal move";
    case EndReason.PROGRAM_FAILED:
      return lost ? "because the program failed" : "because the opponent's program failed";
    case EndReason.WITHDRAWAL:
      return lost ? "by leaving or being removed" : "because the opponent left or was removed";
    default:
      return "";
  }
}
