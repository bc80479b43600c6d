// The row of controls that act on the game.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { setTabPlayer } from "../api/seats";
import { useHasComputer } from "../api/server";
import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { isKnownLadder } from "../ladder/presence";
import { NameField } from "../ui/fields";
import { Link } from "../ui/route";
import { Slots } from "../ui/slots";
import { type Button, type Buttons, buttonsFor } from "./buttons";
import { isComplete, rowsWith } from "./draft";
import { HintButton } from "./hint";
import { sideName } from "./look";
import { draftOf, type Event } from "./model";
import { isOver, isWaiting, opposite, playerOf } from "./rules";
import { SelectionButtons } from "./selection";
import type { Session } from "./session";
import { currentStep, isUnsettled } from "./swap2";
import { openingButtons } from "./swap2Buttons";
import { openingTip } from "./swap2Words";

interface Props {
  game: Game;
  session: Session;
}

/** `organizerControl` uses the first slot, which a finished tournament game does not need. */
export function GameControls({ game, session, organizerControl }: Props & { organizerControl?: ComponentChildren }) {
  const { model, dispatch, seat, revoked } = session;
  const hasComputer = useHasComputer();
  if (isWaiting(game) && !game.seatReserved && !seat && !revoked) return <Join game={game} dispatch={dispatch} />;
  const [first, second, third] = renderButtons(buttonsFor(game, model, seat?.mark, hasComputer), dispatch);
  const isOpening = !!currentStep(game);
  return (
    <>
      {isOpening && <OpeningControls game={game} session={session} />}
      <Slots label="Game actions">
        {first ?? organizerControl}
        {second}
        {third ?? <LastControl game={game} session={session} hasComputer={hasComputer} />}
      </Slots>
      {!isOpening && <Selection game={game} session={session} />}
    </>
  );
}

function Selection({ game, session: { model, seat, dispatch } }: Props) {
  if (!model.selected || !seat) return null;
  const draft = draftOf(model, seat.mark);
  const draftVerb = draft && (isComplete(draft) ? "Move to" : "Place");
  return (
    <SelectionButtons
      game={{ ...game, rows: rowsWith(game.rows, draft?.stones ?? []) }}
      selected={model.selected}
      verb={draftVerb ?? "Play"}
      onSelect={(cell) => dispatch({ type: "select", cell })}
      onPlay={(cell) => dispatch({ type: "choose", cell, mySide: seat.mark })}
    />
  );
}

/** The controls for Swap2, directly under the instruction. A player has the row at every step, so nothing moves. */
function OpeningControls({ game, session }: Props) {
  const { model, seat, dispatch } = session;
  const [first, second, third] = renderButtons(openingButtons(game, model, seat?.mark), dispatch);
  return (
    <>
      {seat && (
        <div class="opening">
          <Selection game={game} session={session} />
          {first && !model.selected && !model.question && (
            <Slots label="Swap2 opening">
              {first}
              {second}
              {third}
            </Slots>
          )}
        </div>
      )}
      <p class="tip" aria-live="polite">
        {openingTip(game, seat?.mark, draftOf(model, seat?.mark))}
      </p>
    </>
  );
}

const renderButtons = (buttons: Buttons, dispatch: (event: Event) => void) =>
  buttons.map((button) => button && <GameButton button={button} dispatch={dispatch} />);

function GameButton({ button, dispatch }: { button: Button; dispatch(event: Event): void }) {
  const { label, event, link, style, pressed } = button;
  return link ? (
    <Link to={link} class={`button ${style ?? ""}`}>
      {label}
    </Link>
  ) : (
    <button
      type="button"
      class={style}
      aria-pressed={pressed}
      aria-disabled={!event}
      onClick={() => event && dispatch(event)}
    >
      {label}
    </button>
  );
}

/** The control for the last slot if no button needs it. It does not change the game. */
function LastControl({ game, session: { seat, otherSeat, dispatch }, hasComputer }: Props & { hasComputer: boolean }) {
  if (isOver(game) || (game.tournamentId && !seat)) {
    const standings = isKnownLadder(game.tournamentId) ? "Ranking" : "Standings";
    return (
      <Link to={game.tournamentId} class="button">
        {game.tournamentId ? standings : "New game"}
      </Link>
    );
  }
  if (otherSeat) {
    return (
      <button type="button" onClick={() => setTabPlayer(game.id, otherSeat.me)}>
        {isUnsettled(game) ? "Switch player" : `Play ${sideName(otherSeat.mark, game.rules)} in this tab`}
      </button>
    );
  }
  const canHint = seat && hasComputer && !game.tournamentId && playerOf(game, opposite(seat.mark))?.computer;
  return canHint ? <HintButton game={game} seat={seat} dispatch={dispatch} /> : null;
}

function Join({ game, dispatch }: { game: Game; dispatch(event: Event): void }) {
  const [name, setName] = useState<string>();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    dispatch({ type: "request", action: { kind: "join", name } });
  }
  return (
    <form class="inline" onSubmit={submit}>
      <NameField typed={name} onType={setName} />
      <button type="submit" class="primary">
        {game.swap2 ? "Join the game" : `Join as ${sideName(game.x ? Mark.O : Mark.X, game.rules)}`}
      </button>
    </form>
  );
}
