// The way from a position in a review to a new game, through the start form.

import { EndReason, type Game, type Ply, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { go } from "../ui/route";
import type { BoardRules, Spot } from "./rules";

export interface StartingPoint extends BoardRules {
  opening: Spot[];
}

/**
 * Returns the position that the start form is to begin with, in place of an empty board. It belongs to the entry in
 * the browser's history, so that it outlasts a reload and the Back button.
 */
export const startingPoint = (): StartingPoint | undefined => history.state?.from;

export const forgetStartingPoint = (): void => history.replaceState(undefined, "");

/** Says whether a game could go on from the position after some moves of a finished one. */
export function canPlayOn(game: Game, step: number): boolean {
  return step > 0 && (step < (game.moveCount ?? 0) || ![EndReason.LINE, EndReason.BOARD_FULL].includes(game.endReason));
}

export function PlayOn({ game, moves, step }: { game: Game; moves: Ply[]; step: number }) {
  function playOn(): void {
    if (moves.length < step) return;
    const opening = moves.slice(0, step).map(({ row = 0, col = 0 }) => ({ row, col }));
    const { size = 0, winLength = 0, variant = Variant.UNSPECIFIED } = game.rules ?? {};
    const from: StartingPoint = { size, winLength, variant, opening };
    history.replaceState({ step }, "");
    go("");
    history.replaceState({ from }, "");
  }
  return (
    <button type="button" onClick={playOn}>
      Play from here
    </button>
  );
}
