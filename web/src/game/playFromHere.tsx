// "Play from here": opens the start form with a position from a finished game.

import { EndReason, type Game, type Ply, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { navigate } from "../ui/route";
import type { BoardRules, Cell } from "./rules";

export interface StartingPoint extends BoardRules {
  opening: Cell[];
}

/**
 * Returns the position that the start form uses instead of an empty board, if any. It is stored in the browser's
 * history entry, so that it survives a reload and the Back button.
 */
export const startingPoint = (): StartingPoint | undefined => history.state?.from;

export const clearStartingPoint = (): void => history.replaceState(undefined, "");

/** Reports whether a new game can start from the position after `step` moves of a finished game. */
export function canPlayFrom(game: Game, step: number): boolean {
  return step > 0 && (step < (game.moveCount ?? 0) || ![EndReason.LINE, EndReason.BOARD_FULL].includes(game.endReason));
}

export function PlayFromHere({ game, moves, step }: { game: Game; moves: Ply[]; step: number }) {
  function playFromHere(): void {
    if (moves.length < step) return;
    const opening = moves.slice(0, step).map(({ row = 0, col = 0 }) => ({ row, col }));
    const { size = 0, winLength = 0, variant = Variant.UNSPECIFIED } = game.rules ?? {};
    const from: StartingPoint = { size, winLength, variant, opening };
    history.replaceState({ step }, "");
    navigate("");
    history.replaceState({ from }, "");
  }
  return (
    <button type="button" onClick={playFromHere}>
      Play from here
    </button>
  );
}
