// The computer's help: its review of a finished game, and its hints.

import { useEffect, useState } from "preact/hooks";
import type { Me } from "../api/keyring";
import { become, callAs } from "../api/players";
import { api } from "../api/server";
import type { AnalyzeResponse, Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Action, useAction } from "../ui/hooks";
import type { Spot } from "./rules";
import { outlook, provedWinner, type Slip, slipsOf } from "./slips";

export interface Analysis {
  /** These are by the number of moves, from the empty board on, as far as they have come. */
  positions: AnalyzeResponse[];
  slips: Slip[];
  action: Action;
  start(): void;
}

const analyze = (me: Me, game: Game, moveCount: number | undefined, signal: AbortSignal) =>
  callAs(me, signal, (options) => api.analyze({ gameId: game.id, moveCount }, options));

/** Asks for one position after another, and at the end passes on the number of the move that lost, if one did. */
export function useAnalysis(game: Game, moves: Ply[], onDecisive: (number: number) => void): Analysis {
  const [positions, setPositions] = useState<AnalyzeResponse[]>([]);
  const action = useAction();
  const total = game.moveCount ?? 0;
  async function work(signal: AbortSignal): Promise<void> {
    const me = await become(undefined, signal);
    const known = [...positions];
    while (known.length <= total) {
      known.push(await analyze(me, game, known.length, signal));
      setPositions([...known]);
    }
  }
  // Until all have come, it is not known which slip was the last.
  const slips = positions.length > total && moves.length === total ? slipsOf(game, moves, positions) : [];
  const decisive = slips.find((slip) => slip.decisive)?.number;
  useEffect(() => {
    if (decisive) onDecisive(decisive);
  }, [decisive]);
  return { positions, slips, action, start: () => action.run(work) };
}

/** Returns the moves by which a side is proved to win from a position. */
export const forcedWin = (position?: AnalyzeResponse): Ply[] =>
  position && provedWinner(position) ? position.line : [];

/** Says what the analysis makes of the move that led to a position, or how far it has got. */
export function remark({ positions, slips, action }: Analysis, step: number, total: number): string {
  if (action.busy) return `Analyzing position ${Math.min(total, positions.length) + 1} of ${total + 1}…`;
  return action.problem || (slips.find(({ number }) => number === step)?.text ?? "");
}

interface GraphProps {
  analysis: Analysis;
  step: number;
  total: number;
  onStep(step: number): void;
}

/** Draws a game's swing. The line is higher the better X stands, and the slider beside it serves a keyboard. */
export function Graph({ analysis: { positions, slips }, step, total, onStep }: GraphProps) {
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
        {slips.map(({ number }) => (
          <path key={number} class="slip" d={`M${x(number)} ${y(number)}h0`} />
        ))}
      </svg>
      <span class="outlook" aria-live="polite">
        {shown && outlook(shown)}
      </span>
    </div>
  );
}

/** Aims at the move that the computer would make. Give it a new key for each position, which drops a late answer. */
export function HintButton({ game, me, onHint }: { game: Game; me: Me; onHint(spot: Spot): void }) {
  const action = useAction();
  async function ask(signal: AbortSignal): Promise<void> {
    const { row = 0, col = 0 } = (await analyze(me, game, game.moveCount, signal)).bestMove ?? {};
    onHint({ row, col });
  }
  return (
    <>
      <button type="button" aria-disabled={action.busy} onClick={() => action.run(ask)}>
        Hint
      </button>
      {action.problem && <span role="alert">{action.problem}</span>}
    </>
  );
}
