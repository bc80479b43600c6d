import type { Position } from "./board";
import type { Game, Ply } from "./gen/tictactoe/v1/tictactoe_pb";
import { spotName } from "./notation";
import { letter, sizeOf } from "./rules";

interface Props {
  game: Game;
  moves: Ply[];
  /** How many of the moves are on the board that is shown. */
  step: number;
  onStep(step: number): void;
}

/** Returns a game's position after some of its moves. */
export function positionAt(game: Game, moves: Ply[], step: number): Position {
  if (step === game.moveCount) {
    return { rows: game.rows, last: game.lastMove, line: game.winningLine, forbidden: game.forbiddenCells };
  }
  const cells = game.rows.map((row) => [...row]);
  for (const { row = 0, col = 0 } of moves.slice(step)) cells[row]?.splice(col, 1, ".");
  return { rows: cells.map((row) => row.join("")), last: moves[step - 1] };
}

/** Steps through a finished game. It is shown before the moves have come, so that no button shifts when they do. */
export function Review({ game, moves, step, onStep }: Props) {
  const total = game.moveCount ?? 0;
  const move = step === total ? game.lastMove : moves[step - 1];
  const caption = move && `Move ${step} of ${total}: ${letter(move.mark)} at ${spotName(move, sizeOf(game))}`;
  return (
    total > 0 && (
      <div class="review">
        <button type="button" aria-label="Previous move" aria-disabled={step === 0} onClick={() => onStep(step - 1)}>
          ←
        </button>
        <label>
          <span aria-live="polite">{caption ?? "The empty board"}</span>
          <input type="range" min={0} max={total} value={step} onInput={(e) => onStep(e.currentTarget.valueAsNumber)} />
        </label>
        <button type="button" aria-label="Next move" aria-disabled={step === total} onClick={() => onStep(step + 1)}>
          →
        </button>
      </div>
    )
  );
}
