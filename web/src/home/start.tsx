import { useEffect, useRef } from "preact/hooks";
import { useHasComputer } from "../api/server";
import { lookFor, type Shape, sideName } from "../game/look";
import { cellName } from "../game/notation";
import type { StartingPoint } from "../game/startingPoint";
import { formatBoard } from "../game/words";
import { Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { boardOf, clockOf, defaults, gameSettingsOf, openingKindOf, useChoices } from "../setup/choices";
import { BoardChoice, levels, Options } from "../setup/options";
import { Checkbox, Choice, NameField } from "../ui/fields";
import { useHeading } from "../ui/hooks";
import { useRemembered } from "../ui/remembered";
import type { Starter } from "./starter";

const opponents = [
  { value: "friend", label: "A friend", hint: "by link" },
  { value: "computer", label: "Computer", hint: "play now" },
  { value: "anyone", label: "Random opponent", hint: "1 min per move" },
];
const sidesOn = (board: Shape) => [
  { value: Mark.X, label: `${sideName(Mark.X, board)}, first` },
  { value: Mark.O, label: `${sideName(Mark.O, board)}, second` },
];
/** In Swap2, the opener starts in the X seat. */
const openers = [
  { value: Mark.X, label: "You open" },
  { value: Mark.O, label: "Your opponent opens" },
];

export function StartForm({ starter }: { starter: Starter }) {
  const { runner, isMatchmaking } = starter;
  const [choices, change] = useChoices();
  const [from, setFrom] = useRemembered<StartingPoint | undefined>("from", undefined);
  const heading = useHeading();
  const submit = useRef<HTMLButtonElement>(null);
  const hasComputer = useHasComputer();
  const offered = opponents
    .filter(({ value }) => (value !== "computer" || hasComputer) && (value !== "anyone" || !from))
    .map((option) =>
      option.value === "anyone" && clockOf(choices).initial ? { ...option, hint: "same clock" } : option,
    );
  const opponent = offered.some(({ value }) => value === choices.opponent) ? choices.opponent : defaults.opponent;
  const openingKind = openingKindOf(choices, from);
  const withOpening = !from && opponent !== "anyone" && openingKind === "normal";
  const seatChoice =
    openingKind === "swap2"
      ? { legend: "Who places the first three stones", options: openers }
      : { legend: "You play", options: sidesOn(from ?? boardOf(choices)) };
  const mark = from?.mark ?? choices.mark;
  const setMark = (mark: Mark) => (from ? setFrom({ ...from, mark }) : change({ mark }));

  // The focus must leave the fields while they are disabled. This also scrolls to the Cancel button if matchmaking was
  // started from a list.
  useEffect(() => {
    if (runner.busy) submit.current?.focus();
  }, [runner.busy]);

  function start(event: SubmitEvent): void {
    event.preventDefault();
    const settings = () => gameSettingsOf(choices, withOpening, from);
    if (opponent === "anyone") {
      starter.findOpponent(() => settings().rules);
    } else if (opponent === "computer") {
      starter.createGame(() => ({ ...settings(), mark, opponent: { case: "computer", value: choices.level } }));
    } else {
      starter.createGame(() => ({ ...settings(), mark, listed: choices.listed }));
    }
  }

  function cancel(): void {
    runner.cancel();
    submit.current?.focus();
  }

  return (
    <form class="stack" onSubmit={start} autocomplete="off">
      <h1 ref={heading} tabIndex={-1}>
        Start a game
      </h1>
      <fieldset class="stack" disabled={runner.busy} aria-label="Game settings">
        <NameField typed={starter.name} onType={starter.setName} />
        {from ? (
          <StartingPointNotice point={from} onDismiss={() => setFrom(undefined)} />
        ) : (
          <BoardChoice choices={choices} change={change} />
        )}
        <Choice legend="Opponent" options={offered} value={opponent} onChange={(opponent) => change({ opponent })} />
        {opponent === "computer" && (
          <Choice legend="Level" options={levels} value={choices.level} onChange={(level) => change({ level })} />
        )}
        {opponent !== "anyone" && <Choice {...seatChoice} value={mark} onChange={setMark} />}
        {opponent === "friend" && (
          <Checkbox checked={choices.listed} onChange={(listed) => change({ listed })}>
            List publicly, so that anyone can join or watch
          </Checkbox>
        )}
        <Options choices={choices} change={change} withOpening={withOpening} />
      </fieldset>
      <div class="submit">
        <div class="feedback">
          <p role="alert">{runner.errorText}</p>
          <p role="status">{runner.busy && (isMatchmaking ? "Looking for an opponent…" : "Starting the game…")}</p>
          {runner.busy && (
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          )}
        </div>
        <button ref={submit} type="submit" class="primary" aria-disabled={runner.busy}>
          {opponent === "anyone" ? "Find an opponent" : "Start"}
        </button>
      </div>
    </form>
  );
}

function describeStartingPoint(point: StartingPoint): string {
  const { opening, retry } = point;
  const look = lookFor(point);
  if (!retry) return `Starting from the position after move ${opening.length}: ${formatBoard(point)}.`;
  const advice = retry.better ? ` Try ${cellName(retry.better, look)} instead of ${cellName(retry.played, look)}.` : "";
  return `Starting from the position before move ${opening.length + 1}: ${formatBoard(point)}.${advice}`;
}

function StartingPointNotice({ point, onDismiss }: { point: StartingPoint; onDismiss(): void }) {
  return (
    <p>
      {describeStartingPoint(point)}{" "}
      <button type="button" class="link" onClick={onDismiss}>
        Use an empty board
      </button>
    </p>
  );
}
