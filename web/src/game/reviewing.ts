// Tracks which position of a game is shown: the latest, an earlier one, or a position in a forced win.

import { useState } from "preact/hooks";
import type { Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Analysis, forcedWin, useAnalysis } from "./analysis";
import type { Position } from "./board";
import { positionAfter, positionAt, type Variation } from "./review";
import { sizeOf } from "./rules";

export interface Reviewing {
  /** The number of moves on the board, not counting those of a variation. */
  step: number;
  goTo(step: number): void;
  analysis: Analysis;
  /** The forced win that starts at this step. It is empty if none is proved. */
  win: Ply[];
  variation?: Variation;
  setVariation(variation?: Variation): void;
  position: Position;
}

export function useReviewing(game: Game, moves: Ply[]): Reviewing {
  const total = game.moveCount ?? 0;
  const [reviewed, setReviewed] = useState<number | undefined>(history.state?.step);
  const step = moves.length === total ? (reviewed ?? total) : total;
  const [variation, setVariation] = useState<Variation>();
  function goTo(wanted: number): void {
    setVariation(undefined);
    if (moves.length === total) setReviewed(Math.max(0, Math.min(total, wanted)));
  }
  const analysis = useAnalysis(game, moves, goTo);
  const position = variation
    ? positionAfter(sizeOf(game), [...moves.slice(0, step), ...variation.line.slice(0, variation.shownCount)])
    : { ...positionAt(game, moves, step), better: analysis.mistakes.find(({ number }) => number === step)?.better };
  return { step, goTo, analysis, win: forcedWin(analysis.positions[step]), variation, setVariation, position };
}
