// Controls for game actions other than moves.

import { useState } from "preact/hooks";
import { type Seat, setTabPlayer } from "../api/players";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { NameField } from "../ui/fields";
import { Link } from "../ui/route";
import type { Action } from "./model";
import { isOver, isWaiting, letter } from "./rules";

interface Props {
  game: Game;
  seats: Seat[];
  request(action: Action): void;
}

export function Join({ game, request }: Omit<Props, "seats">) {
  const [name, setName] = useState<string>();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    request({ kind: "join", name });
  }
  return (
    <form class="inline" onSubmit={submit}>
      <NameField typed={name} onType={setName} />
      <button type="submit" class="primary">
        Join as {game.x ? "O" : "X"}
      </button>
    </form>
  );
}

/** An action that the user must confirm. */
export interface Confirmation {
  label: string;
  text: string;
  yes: string;
  action: Action;
}

/** Returns the actions that a player can take in an unfinished game and that need confirmation. */
export function confirmationsFor(game: Game): Confirmation[] {
  if (!isWaiting(game)) {
    return [{ label: "Resign", text: "Resign this game?", yes: "Yes, resign", action: { kind: "resign" } }];
  }
  const cancel: Confirmation = {
    label: "Cancel game",
    text: "Cancel this game?",
    yes: "Yes, cancel",
    action: { kind: "cancel", gameId: game.id },
  };
  const secondSeat: Confirmation = {
    label: "Play both sides",
    text: "Play both sides? Nobody else will be able to join with the link.",
    yes: "Yes, play both",
    action: { kind: "join" },
  };
  return game.seatReserved ? [cancel] : [secondSeat, cancel];
}

interface ButtonsProps extends Props {
  /** The label of the action that is waiting for confirmation, if any. */
  confirming?: string;
  onConfirming(label?: string): void;
}

export function Buttons({ game, seats: [seat, otherSeat], request, confirming, onConfirming }: ButtonsProps) {
  if (isOver(game)) {
    return (
      !game.tournamentId && (
        <Link to="" class="button">
          New game
        </Link>
      )
    );
  }
  const confirmations = seat ? confirmationsFor(game) : [];
  const active = confirmations.find(({ label }) => label === confirming);
  function confirm(action: Action): void {
    onConfirming(undefined);
    request(action);
  }
  return (
    <>
      {(active ? [active] : confirmations).map(({ label }) => (
        <button
          key={label}
          type="button"
          aria-expanded={!!active}
          onClick={() => onConfirming(active ? undefined : label)}
        >
          {active ? "No, go back" : label}
        </button>
      ))}
      {active && (
        <button type="button" class="danger" onClick={() => confirm(active.action)}>
          {active.yes}
        </button>
      )}
      {otherSeat && !active && (
        <button type="button" onClick={() => setTabPlayer(game.id, otherSeat.me)}>
          Play {letter(otherSeat.mark)} in this tab
        </button>
      )}
    </>
  );
}
