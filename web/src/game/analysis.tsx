// Analysis of finished games, and hints.

import { useEffect, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { callAs, ensurePlayer } from "../api/players";
import { api } from "../api/server";
import type { AnalyzeResponse, Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Action, useAction } from "../ui/hooks";
import { findMistakes, formatEvaluation, type Mistake, provedWinner } from "./mistakes";
import type { Cell } from "./rules";

export interface Analysis {
  /** The positions analyzed so far, indexed by move count. Index 0 is the empty board. */
  positions: AnalyzeResponse[];
  mistakes: Mistake[];
  action: Action;
  start(): void;
}

const analyze = (me: SavedPlayer, game: Game, moveCount: number | undefined, signal: AbortSignal) =>
  callAs(me, signal, (options) => api.analyze({ gameId: game.id, moveCount }, options));

/**
 * Analyzes a game one position at a time. At the end, calls `onDecisive` with the number of the losing move, if any.
 */
export function useAnalysis(game: Game, moves: Ply[], onDecisive: (number: number) => void): Analysis {
  const [positions, setPositions] = useState<AnalyzeResponse[]>([]);
  const action = useAction();
  const total = game.moveCount ?? 0;
  async function analyzeAll(signal: AbortSignal): Promise<void> {
    const me = await ensurePlayer(undefined, signal);
    const known = [...positions];
    while (known.length <= total) {
      known.push(await analyze(me, game, known.length, signal));
      setPositions([...known]);
    }
  }
  // The decisive mistake cannot be identified until all positions have been analyzed.
  const mistakes = positions.length > total && moves.length === total ? findMistakes(game, moves, positions) : [];
  const decisive = mistakes.find((mistake) => mistake.decisive)?.number;
  useEffect(() => {
    if (decisive) onDecisive(decisive);
  }, [decisive]);
  return { positions, mistakes, action, start: () => action.run(analyzeAll) };
}

/** Returns the moves of the proved forced win from a position, or an empty list if there is none. */
export const forcedWin = (position?: AnalyzeResponse): Ply[] =>
  position && provedWinner(position) ? position.line : [];

/** Returns the progress or error of the analysis. Otherwise, describes move number `step` if it was a mistake. */
export function analysisMessage({ positions, mistakes, action }: Analysis, step: number, total: number): string {
  if (action.busy) return `Analyzing position ${Math.min(total, positions.length) + 1} of ${total + 1}…`;
  return action.errorText || (mistakes.find(({ number }) => number === step)?.text ?? "");
}

interface GraphProps {
  analysis: Analysis;
  step: number;
  total: number;
  onStep(step: number): void;
}

/** Renders the evaluation graph. A higher line is better for X. Keyboard users use the review slider instead. */
export function Graph({ analysis: { positions, mistakes }, step, total, onStep }: GraphProps) {
  const x = (n: number) => (100 * n) / total;
  const y = (n: number) => 100 - 100 * (positions[n]?.xShare ?? 0.5);
  const points = positions.map((_, n) => `${x(n)},${y(n)}`).join(" ");
  const shown = positions[step];
  function pick(event: PointerEvent): void {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onStep(Math.round((total * (event.clientX - left)) / width));
  }
  return (
    <div class="graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" onPointerDown={pick}>
        <title>Evaluation graph: higher is better for X, lower is better for O</title>
        <polygon points={`0,100 ${points} ${x(positions.length - 1)},100`} />
        <path class="even" d="M0 50H100" />
        <polyline points={points} />
        <path class="now" d={`M${x(step)} 0V100`} />
        {mistakes.map(({ number }) => (
          <path key={number} class="mistake" d={`M${x(number)} ${y(number)}h0`} />
        ))}
      </svg>
      <span class="outlook" aria-live="polite">
        {shown && formatEvaluation(shown)}
      </span>
    </div>
  );
}

/**
 * A button that selects the move that the computer would play. Give it a new `key` for each position, so that a late
 * response is discarded.
 */
export function HintButton({ game, me, onHint }: { game: Game; me: SavedPlayer; onHint(cell: Cell): void }) {
  const action = useAction();
  async function requestHint(signal: AbortSignal): Promise<void> {
    const { row = 0, col = 0 } = (await analyze(me, game, game.moveCount, signal)).bestMove ?? {};
    onHint({ row, col });
  }
  return (
    <>
      <button type="button" aria-disabled={action.busy} onClick={() => action.run(requestHint)}>
        Hint
      </button>
      {action.errorText && <span role="alert">{action.errorText}</span>}
    </>
  );
}
