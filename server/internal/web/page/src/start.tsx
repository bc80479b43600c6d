import type { CallOptions } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import { Choice, fieldsOf, NameField } from "./fields";
import { ComputerLevel, type Game, Mark } from "./gen/tictactoe/v1/tictactoe_pb";
import { useActions, useHeading } from "./hooks";
import { saveName, takeSeat } from "./players";
import { go } from "./route";
import { api, randomId, sleep } from "./server";
import { interruptible, mayWait } from "./tabs";

const boards = [
  { value: "3 3", label: "Classic", hint: "3×3" },
  { value: "7 4", label: "Four in a row", hint: "7×7" },
  { value: "15 5", label: "Gomoku", hint: "15×15, five" },
  { value: "", label: "Any size", hint: "to 64×64" },
];
const opponents = [
  { value: "friend", label: "A friend", hint: "by link" },
  { value: "computer", label: "Computer", hint: "now" },
  { value: "anyone", label: "Next comer", hint: "1 min a move" },
];
const levels = [
  { value: `${ComputerLevel.EASY}`, label: "Easy" },
  { value: `${ComputerLevel.MEDIUM}`, label: "Medium" },
  { value: `${ComputerLevel.HARD}`, label: "Hard" },
];
const sides = [
  { value: `${Mark.X}`, label: "X, first" },
  { value: `${Mark.O}`, label: "O, second" },
];

/** Waits for the next comer in spells: shorter than a proxy allows, and brief if this tab may not hold a connection. */
async function findMatch(request: Parameters<typeof api.findMatch>[0], signal: AbortSignal, options: CallOptions) {
  for (;;) {
    const found = await interruptible(signal, (attempt) => {
      setTimeout(() => attempt.abort(), mayWait() ? 25_000 : 500);
      return api.findMatch(request, { headers: options.headers, signal: attempt.signal });
    });
    if (found) return found;
    if (!mayWait()) await sleep(1500);
  }
}

export function Start() {
  const [board, setBoard] = useState("3 3");
  const [opponent, setOpponent] = useState("friend");
  const actions = useActions();
  const heading = useHeading("tictactoe");
  const seeking = actions.busy && opponent === "anyone";

  function start(event: SubmitEvent): void {
    const field = fieldsOf(event);
    const [size = 3, winLength = 3] = (board || `${field("size")} ${field("win")}`).split(" ").map(Number);
    if (winLength > size) {
      actions.setProblem(`A line of ${winLength} does not fit on a board of ${size}.`);
      return;
    }
    const request = { rules: { size, winLength }, requestId: randomId() };
    const choices = {
      mark: Number(field("side")),
      listed: field("listed") !== "",
      opponent: { case: "computer", value: Number(field("level")) } as const,
    };
    saveName(field("name"));
    actions.run(async (signal) => {
      const game: Game | undefined = await takeSeat(field("name") || "Guest", signal, (options) =>
        opponent === "anyone"
          ? findMatch(request, signal, options)
          : api.createGame({ ...request, ...choices }, options),
      );
      if (game) go(game.id);
    });
  }

  return (
    <form class="start" onSubmit={start}>
      <h1 ref={heading} tabIndex={-1}>
        Start a game
      </h1>
      <fieldset disabled={actions.busy} aria-label="The game">
        <NameField />
        <Choice legend="Board" name="board" options={boards} onChange={setBoard} />
        {!board && (
          <div class="pair">
            <label class="field">
              Cells a side
              <input name="size" type="number" min={1} max={64} defaultValue="19" required />
            </label>
            <label class="field">
              In a row to win
              <input name="win" type="number" min={1} max={64} defaultValue="5" required />
            </label>
          </div>
        )}
        <Choice legend="Against" name="opponent" options={opponents} onChange={setOpponent} />
        {opponent === "computer" && <Choice legend="Level" name="level" options={levels} />}
        {opponent !== "anyone" && <Choice legend="You play" name="side" options={sides} />}
        {opponent === "friend" && (
          <label class="check">
            <input type="checkbox" name="listed" /> List it, so that anyone may join or watch
          </label>
        )}
      </fieldset>
      <div class="buttons">
        <button type="submit" class="primary" aria-disabled={actions.busy} aria-live="polite">
          {seeking ? "Looking for an opponent…" : opponent === "anyone" ? "Find an opponent" : "Start"}
        </button>
        {actions.busy && (
          <button type="button" onClick={actions.cancel}>
            Stop
          </button>
        )}
      </div>
      <p role="alert">{actions.problem}</p>
    </form>
  );
}
