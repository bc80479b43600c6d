import type { Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Position } from "./board";
import { cellName } from "./notation";
import { letter, sizeOf } from "./rules";

interface Props {
  game: Game;
  moves: Ply[];
  /** The number of moves on the displayed board. */
  step: number;
  onStep(step: number): void;
}

/** Returns a game's position after some of its moves. */
export function positionAt(game: Game, moves: Ply[], step: number): Position {
  if (step === game.moveCount) {
    return { rows: game.rows, last: game.lastMove, line: game.winningLine, forbidden: game.forbiddenCells };
  }
  return positionAfter(sizeOf(game), moves.slice(0, step));
}

export function positionAfter(size: number, moves: Ply[]): Position {
  const cells = Array.from({ length: size }, () => Array<string>(size).fill("."));
  for (const { row = 0, col = 0, mark } of moves) cells[row]?.splice(col, 1, letter(mark));
  return { rows: cells.map((row) => row.join("")), last: moves.at(-1) };
}

/**
 * Controls for stepping through a finished game. They are shown before the moves have loaded, so that the layout does
 * not shift.
 */
export function Review({ game, moves, step, onStep }: Props) {
  const total = game.moveCount ?? 0;
  const move = step === total ? game.lastMove : moves[step - 1];
  const caption = move && `Move ${step} of ${total}: ${letter(move.mark)} at ${cellName(move, sizeOf(game))}`;
  return (
    total > 0 && (
      <div class="review">
        <button type="button" aria-label="Previous move" aria-disabled={step === 0} onClick={() => onStep(step - 1)}>
          ←
        </button>
        <label>
          <span aria-live="polite">{caption ?? "Empty board"}</span>
          <input type="range" min={0} max={total} value={step} onInput={(e) => onStep(e.currentTarget.valueAsNumber)} />
        </label>
        <button type="button" aria-label="Next move" aria-disabled={step === total} onClick={() => onStep(step + 1)}>
          →
        </button>
      </div>
    )
  );
}

/** A forced win that is shown instead of the rest of the game. */
export interface Variation {
  line: Ply[];
  /** The number of moves from `line` that are on the board, at least 1. */
  shownCount: number;
}

/** Controls for stepping through a forced win. Stepping back from its first move returns to the game. */
export function VariationSteps(props: { game: Game; variation: Variation; onChange(variation?: Variation): void }) {
  const { line, shownCount } = props.variation;
  const move = line[shownCount - 1];
  const show = (wanted: number) =>
    props.onChange(wanted > 0 ? { line, shownCount: Math.min(wanted, line.length) } : undefined);
  return (
    <div class="review">
      <button type="button" aria-label="Previous move" onClick={() => show(shownCount - 1)}>
        ←
      </button>
      <span aria-live="polite">
        Move {shownCount} of {line.length}: {move && `${letter(move.mark)} at ${cellName(move, sizeOf(props.game))}`}
      </span>
      <button
        type="button"
        aria-label="Next move"
        aria-disabled={shownCount === line.length}
        onClick={() => show(shownCount + 1)}
      >
        →
      </button>
    </div>
  );
}
