// The status and buttons of a rematch, shown on the finished game's page and on the rematch's own page.

import { seatsIn } from "../api/players";
import { info } from "../api/server";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Phrase } from "../lib/phrase";
import { Link } from "../ui/route";
import { type Action, type Model, type RematchState, rematchState } from "./model";
import { isCanceled, isOver, opposite, playerOf } from "./rules";

export interface Rematch {
  state: RematchState;
  finished: Game;
  next?: Game;
  /**
   * Whether this browser has a player in the finished game, and the opponent can still play. A deleted player cannot
   * play, and the computer cannot play if the server has disabled it.
   */
  possible: boolean;
}

/** Returns the rematch to show on a game's page, if any. */
export function rematchOf({ game, next, previous }: Model): Rematch | undefined {
  const [finished, rematch] = game?.seatReserved ? [previous, game] : [game, next];
  if (!finished || !isOver(finished) || isCanceled(finished)) return undefined;
  const mySide = seatsIn(finished)[0]?.mark;
  const opponent = mySide && playerOf(finished, opposite(mySide));
  const possible = !!opponent && opponent.name !== "" && !(opponent.computer && info.get()?.computerDisabled);
  return { state: rematchState(finished, rematch, mySide), finished, next: rematch, possible };
}

export function rematchMessage({ state, next }: Rematch): Phrase {
  switch (state) {
    case "sent":
      return ["Rematch offered. Waiting for your opponent to accept."];
    case "received":
      return ["Your opponent has offered a rematch."];
    case "pending":
      return [next?.x ?? next?.o, " has offered a rematch."];
    case "canceled":
      return ["The rematch was declined or canceled."];
    default:
      return [];
  }
}

export function RematchButtons({ rematch, request }: { rematch: Rematch; request(action: Action): void }) {
  const { state, finished, next, possible } = rematch;
  const nextId = next?.id ?? "";
  return (
    <>
      {((state === "none" && possible && !finished.tournamentId) || state === "received") && (
        <button
          key={state}
          type="button"
          class="primary"
          onClick={() => request({ kind: "rematch", gameId: finished.id })}
        >
          {state === "none" ? "Rematch" : "Accept"}
        </button>
      )}
      {(state === "sent" || state === "received") && (
        <button type="button" onClick={() => request({ kind: "cancel", gameId: nextId })}>
          {state === "sent" ? "Cancel offer" : "Decline"}
        </button>
      )}
      {state === "started" && (
        <Link to={nextId} class="button primary">
          Go to the rematch
        </Link>
      )}
    </>
  );
}
