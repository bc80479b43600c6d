// The controls for reviewing a finished game. All of them are always shown, so that none moves when another is used.

import type { ComponentChildren } from "preact";
import { useHasComputer } from "../api/server";
import type { Game, Mark, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { CopyPosition } from "../ladder/copyPosition";
import { isKnownLadder } from "../ladder/presence";
import { navigate } from "../ui/route";
import { Slots } from "../ui/slots";
import { Graph } from "./graph";
import { lookOf, sideName } from "./look";
import { formatEvaluation } from "./mistakes";
import { cellName } from "./notation";
import type { Reviewing } from "./reviewing";
import { startingPointAt } from "./startingPoint";

interface Props {
  game: Game;
  moves: Ply[];
  mySide?: Mark;
  reviewing: Reviewing;
  /** Called when the user presses any of the controls. */
  onUse(): void;
}

export function Review({ game, moves, mySide, reviewing, onUse }: Props) {
  const { step, goTo, analysis, mistake, win, winStep, showWin } = reviewing;
  const hasComputer = useHasComputer();
  const total = game.moveCount ?? 0;
  const describe = (move: Ply | undefined, number: number, count: number) =>
    move
      ? `Move ${number} of ${count}: ${sideName(move.mark, game.rules)} at ${cellName(move, lookOf(game))}`
      : "Empty board";
  const evaluation = analysis.positions[step];
  const caption = describe(step === total ? game.lastMove : moves[step - 1], step, total);
  const from = winStep === 0 ? startingPointAt(game, moves, step, mySide, mistake) : undefined;
  return (
    <section class="review" aria-label="Review" onClickCapture={onUse} onInputCapture={onUse}>
      {winStep > 0 ? (
        <Steps
          caption={describe(win[winStep - 1], winStep, win.length)}
          step={winStep}
          total={win.length}
          onStep={showWin}
        />
      ) : (
        <Steps
          caption={evaluation ? `${caption} · ${formatEvaluation(evaluation, game.rules)}` : caption}
          step={step}
          total={total}
          onStep={goTo}
        >
          {analysis.positions.length > 0 && <Graph rules={game.rules} analysis={analysis} step={step} total={total} />}
        </Steps>
      )}
      <Slots label="Review tools">
        <Tool label="Play from here" onClick={from && (() => navigate("", { remembered: { from } }))} />
        {hasComputer && (
          <Tool label="Analyze" onClick={analysis.runner.busy || analysis.mistakes ? undefined : analysis.start} />
        )}
        {hasComputer && (
          <Tool
            label="Forced win"
            pressed={winStep > 0}
            onClick={win.length > 0 ? () => showWin(winStep > 0 ? 0 : 1) : undefined}
          />
        )}
      </Slots>
      {isKnownLadder(game.tournamentId) && <CopyPosition game={game} moves={reviewing.shownMoves} />}
    </section>
  );
}

/** A button that is disabled if it has no `onClick`. */
function Tool({ label, pressed, onClick }: { label: string; pressed?: boolean; onClick?(): void }) {
  return (
    <button type="button" aria-pressed={pressed} aria-disabled={!onClick} onClick={onClick}>
      {label}
    </button>
  );
}

interface StepsProps {
  caption: string;
  step: number;
  total: number;
  onStep(step: number): void;
  /** A graph to draw in place of the slider's track. */
  children?: ComponentChildren;
}

function Steps({ caption, step, total, onStep, children }: StepsProps) {
  return (
    <div class="steps">
      <button type="button" aria-label="Previous move" aria-disabled={step === 0} onClick={() => onStep(step - 1)}>
        ←
      </button>
      <label>
        <span aria-live="polite" style={{ "--length": caption.length }}>
          {caption}
        </span>
        {children}
        <input type="range" min={0} max={total} value={step} onInput={(e) => onStep(e.currentTarget.valueAsNumber)} />
      </label>
      <button type="button" aria-label="Next move" aria-disabled={step === total} onClick={() => onStep(step + 1)}>
        →
      </button>
    </div>
  );
}
