import { useEffect, useRef, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { callAs, ensurePlayer, setTabPlayer } from "../api/players";
import { api, info, randomId } from "../api/server";
import { withExclusiveMatchmaking } from "../api/tabs";
import { clearStartingPoint, type StartingPoint, startingPoint } from "../game/playFromHere";
import { formatBoard } from "../game/words";
import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { clockOf, defaults, gameSettingsOf, useChoices, usesFairOpening } from "../setup/choices";
import { BoardChoice, levels, Options } from "../setup/options";
import { Checkbox, Choice, NameField } from "../ui/fields";
import { useAction, useHeading } from "../ui/hooks";
import { navigate } from "../ui/route";
import { cancelMatchmaking, findOpponent } from "./matchmaking";

const opponents = [
  { value: "friend", label: "A friend", hint: "by link" },
  { value: "computer", label: "Computer", hint: "play now" },
  { value: "anyone", label: "Random opponent", hint: "1 min per move" },
];
const sides = [
  { value: Mark.X, label: "X, first" },
  { value: Mark.O, label: "O, second" },
];

function openGame(me: SavedPlayer, game: Game | undefined, notice?: string): void {
  if (!game) return;
  setTabPlayer(game.id, me);
  navigate(game.id, notice);
}

export function Start() {
  const [choices, change] = useChoices();
  const [name, setName] = useState<string>();
  const action = useAction();
  const heading = useHeading("tictactoe");
  const submit = useRef<HTMLButtonElement>(null);
  const noComputer = info.use()?.computerDisabled;
  const [from, setFrom] = useState(startingPoint);
  function resetToEmptyBoard(): void {
    clearStartingPoint();
    setFrom(undefined);
  }
  useEffect(() => {
    if (from) change({ mark: from.opening.length % 2 === 0 ? Mark.X : Mark.O });
  }, [from]);
  const offered = opponents
    .filter(({ value }) => (value !== "computer" || !noComputer) && (value !== "anyone" || !from))
    .map((option) =>
      option.value === "anyone" && clockOf(choices).initial ? { ...option, hint: "same clock" } : option,
    );
  const opponent = offered.some(({ value }) => value === choices.opponent) ? choices.opponent : defaults.opponent;
  const withOpening = !from && opponent !== "anyone" && !usesFairOpening(choices);
  const matchmaking = action.busy && opponent === "anyone";

  function start(event: SubmitEvent): void {
    event.preventDefault();
    submit.current?.focus(); // The fields are about to be disabled.
    action.run(async (signal) => {
      const { rules, opening } = gameSettingsOf(choices, withOpening, from);
      const request = { rules, requestId: randomId() };
      const me = await ensurePlayer(name, signal);
      setName(undefined);
      if (opponent === "anyone") {
        const onMovedToOtherTab = () =>
          stop("Matchmaking has moved to another tab. All tabs in this browser share one player.");
        signal.onabort = async () =>
          openGame(me, await cancelMatchmaking(me, request), "An opponent was found just before you canceled.");
        return openGame(me, await withExclusiveMatchmaking(onMovedToOtherTab, () => findOpponent(me, request, signal)));
      }
      const opponentFields =
        opponent === "computer"
          ? { opponent: { case: "computer", value: choices.level } as const }
          : { listed: choices.listed };
      const create = { ...request, ...opponentFields, mark: choices.mark, opening };
      openGame(me, (await callAs(me, signal, (options) => api.createGame(create, options))).game);
    });
  }

  function stop(message: string): void {
    action.cancel();
    action.setErrorText(message);
    submit.current?.focus();
  }

  return (
    <form class="start stack" onSubmit={start} autocomplete="off">
      <h1 ref={heading} tabIndex={-1}>
        Start a game
      </h1>
      <fieldset class="stack" disabled={action.busy} aria-label="Game settings">
        <NameField typed={name} onType={setName} />
        {from ? (
          <StartingPointNotice point={from} onDismiss={resetToEmptyBoard} />
        ) : (
          <BoardChoice choices={choices} change={change} />
        )}
        <Choice legend="Opponent" options={offered} value={opponent} onChange={(opponent) => change({ opponent })} />
        {opponent === "computer" && (
          <Choice legend="Level" options={levels} value={choices.level} onChange={(level) => change({ level })} />
        )}
        {opponent !== "anyone" && (
          <Choice legend="You play" options={sides} value={choices.mark} onChange={(mark) => change({ mark })} />
        )}
        {opponent === "friend" && (
          <Checkbox checked={choices.listed} onChange={(listed) => change({ listed })}>
            List publicly, so that anyone can join or watch
          </Checkbox>
        )}
        <Options choices={choices} change={change} withOpening={withOpening} />
      </fieldset>
      <div class="buttons pinned">
        <p role="alert">{action.errorText}</p>
        <button ref={submit} type="submit" class="primary" aria-disabled={action.busy} aria-live="polite">
          {matchmaking ? "Looking for an opponent…" : opponent === "anyone" ? "Find an opponent" : "Start"}
        </button>
        {action.busy && (
          <button type="button" onClick={() => stop("")}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}

function StartingPointNotice({ point, onDismiss }: { point: StartingPoint; onDismiss(): void }) {
  return (
    <p>
      Starting from the position after move {point.opening.length}: {formatBoard(point)}.{" "}
      <button type="button" class="link" onClick={onDismiss}>
        Use an empty board
      </button>
    </p>
  );
}
