// "Play from here": the position of a finished game from which a new game starts.

import { EndReason, type Game, type Mark, type Ply, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Mistake } from "./mistakes";
import { type BoardRules, type Cell, sideOfMove } from "./rules";

export interface StartingPoint extends BoardRules {
  opening: Cell[];
  /** The side that the user plays. */
  mark: Mark;
  /** Set if the position is just before a mistake, which the user can now avoid. */
  retry?: { played: Partial<Cell>; better?: Partial<Cell> };
}

/**
 * Returns the starting point for the position after `step` moves, or undefined if no game can start there. A player
 * keeps their side, and a spectator gets the side to move. If the last of those moves was a mistake, it is taken back,
 * unless it was made by the player's opponent.
 */
export function startingPointAt(
  game: Game,
  moves: Ply[],
  step: number,
  mySide?: Mark,
  mistake?: Mistake,
): StartingPoint | undefined {
  const lastMove = moves[step - 1];
  if (!lastMove) return undefined;
  const takesBack = !!mistake && (!mySide || mySide === lastMove.mark);
  const count = takesBack ? step - 1 : step;
  if (count === game.moveCount && [EndReason.LINE, EndReason.BOARD_FULL].includes(game.endReason)) return undefined;
  const { size = 0, winLength = 0, variant = Variant.UNSPECIFIED } = game.rules ?? {};
  return {
    size,
    winLength,
    variant,
    opening: moves.slice(0, count).map(({ row = 0, col = 0 }) => ({ row, col })),
    mark: mySide ?? sideOfMove(count + 1),
    retry: takesBack ? { played: lastMove, better: mistake.better } : undefined,
  };
}
