import { useState } from "preact/hooks";
import type { Position } from "./board";
import type { Game, Ply } from "./gen/tictactoe/v1/tictactoe_pb";
import { useTask } from "./hooks";
import { letter, spotName } from "./rules";
import { api, ask } from "./server";

/** Steps through a finished game. It reports each earlier position, and nothing for the last. */
export function Review({ game, onStep }: { game: Game; onStep(position?: Position): void }) {
  const [moves, setMoves] = useState<Ply[]>([]);
  const total = game.moveCount ?? 0;
  const [step, setStep] = useState(total);
  useTask(game.id, async (signal) => {
    const request = { gameId: game.id, includeMoves: true };
    setMoves((await ask(signal, (options) => api.getStatus(request, options))).moves);
  });

  function goTo(wanted: number): void {
    if (moves.length < total) return; // The controls are shown before the moves come, so that no button shifts.
    const to = Math.max(0, Math.min(total, wanted));
    const cells = game.rows.map((row) => [...row]);
    for (const { row = 0, col = 0 } of moves.slice(to)) cells[row]?.splice(col, 1, ".");
    setStep(to);
    onStep(to < total ? { rows: cells.map((row) => row.join("")), last: moves[to - 1] } : undefined);
  }

  const move = step === total ? game.lastMove : moves[step - 1];
  const caption = move ? `Move ${step} of ${total}: ${letter(move.mark)} at ${spotName(move)}` : "The empty board";
  return (
    total > 0 && (
      <div class="review">
        <button type="button" aria-label="Previous move" aria-disabled={step === 0} onClick={() => goTo(step - 1)}>
          ←
        </button>
        <label>
          <span aria-live="polite">{caption}</span>
          <input type="range" min={0} max={total} value={step} onInput={(e) => goTo(e.currentTarget.valueAsNumber)} />
        </label>
        <button type="button" aria-label="Next move" aria-disabled={step === total} onClick={() => goTo(step + 1)}>
          →
        </button>
      </div>
    )
  );
}
