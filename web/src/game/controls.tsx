// What someone can do about a game, other than move.

import { useState } from "preact/hooks";
import { type Seat, sit } from "../api/players";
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

/** Something that is asked about before it is done. */
export interface Question {
  label: string;
  text: string;
  yes: string;
  action: Action;
}

/** Returns what a player can do to an unfinished game. */
export function questionsFor(game: Game): Question[] {
  if (!isWaiting(game)) {
    return [{ label: "Resign", text: "Resign this game?", yes: "Yes, resign", action: { kind: "resign" } }];
  }
  const callOff: Question = {
    label: "Cancel game",
    text: "Cancel this game?",
    yes: "Yes, cancel",
    action: { kind: "callOff", gameId: game.id },
  };
  const secondSeat: Question = {
    label: "Play both sides",
    text: "Play both sides? Nobody else will be able to join with the link.",
    yes: "Yes, play both",
    action: { kind: "join" },
  };
  return game.seatReserved ? [callOff] : [secondSeat, callOff];
}

interface ButtonsProps extends Props {
  /** The label of the question that is being asked, if any. */
  asking?: string;
  onAsk(label?: string): void;
}

export function Buttons({ game, seats: [seat, otherSeat], request, asking, onAsk }: ButtonsProps) {
  if (isOver(game)) {
    return (
      !game.tournamentId && (
        <Link to="" class="button">
          New game
        </Link>
      )
    );
  }
  const questions = seat ? questionsFor(game) : [];
  const asked = questions.find(({ label }) => label === asking);
  function confirm(action: Action): void {
    onAsk(undefined);
    request(action);
  }
  return (
    <>
      {(asked ? [asked] : questions).map(({ label }) => (
        <button key={label} type="button" aria-expanded={!!asked} onClick={() => onAsk(asked ? undefined : label)}>
          {asked ? "No, go back" : label}
        </button>
      ))}
      {asked && (
        <button type="button" class="danger" onClick={() => confirm(asked.action)}>
          {asked.yes}
        </button>
      )}
      {otherSeat && !asked && (
        <button type="button" onClick={() => sit(game.id, otherSeat.me)}>
          Play {letter(otherSeat.mark)} in this tab
        </button>
      )}
    </>
  );
}
