// The state of a finished game's rematch.

import { EndReason, type Game, type Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Phrase } from "../lib/phrase";
import { hasStarted, isCanceled, isOver, opposite, playerOf } from "./rules";

/** The server's limit on the rematch offers after one game. */
const maxOffers = 5;

/** "loading" means that a rematch exists, but has not arrived yet. */
export type RematchState = "none" | "loading" | "offered" | "started" | "declined" | "withdrawn" | "expired";

export function rematchState(finished: Game, next: Game | undefined): RematchState {
  if (!next) return finished.rematchGameId ? "loading" : "none";
  if (hasStarted(next)) return "started";
  if (!isOver(next)) return "offered";
  if (next.endReason === EndReason.TIMEOUT) return "expired";
  return next.declined ? "declined" : "withdrawn";
}

/** Returns the ID of the rematch that a new offer would replace, if it was canceled and another offer is allowed. */
export function replaceableRematchId(finished: Game, next: Game | undefined): string | undefined {
  const wasCanceled = next && isCanceled(next) && !hasStarted(next);
  return wasCanceled && finished.rematchOfferCount < maxOffers ? next.id : undefined;
}

/** Reports whether the player of side `mySide` in the finished game made the offer. */
export const isOwnOffer = (finished: Game, next: Game, mySide: Mark): boolean =>
  (next.x ?? next.o)?.id === playerOf(finished, mySide)?.id;

/** Reports whether the player of side `mySide` in the finished game declined or withdrew the offer. */
export const canceledBy = (finished: Game, next: Game, mySide: Mark): boolean =>
  rematchState(finished, next) === (isOwnOffer(finished, next, mySide) ? "withdrawn" : "declined");

export const isOpponentDeleted = (game: Game, mySide: Mark): boolean => playerOf(game, opposite(mySide))?.name === "";

/** Describes the rematch for the player of side `mySide`, or for a spectator if that is unset. */
export function rematchMessage(finished: Game, next: Game | undefined, mySide?: Mark): Phrase {
  const state = rematchState(finished, next);
  if (!mySide) {
    const offerer = [finished.x, finished.o].find((player) => player?.id === (next?.x ?? next?.o)?.id);
    return state === "offered" ? [offerer, " has offered a rematch."] : [];
  }
  if (isOpponentDeleted(finished, mySide))
    return finished.tournamentId ? [] : ["A rematch with a deleted player is not possible."];
  const own = !!next && isOwnOffer(finished, next, mySide);
  const limit = finished.rematchOfferCount >= maxOffers ? " No more offers are allowed." : "";
  switch (state) {
    case "offered":
      return [own ? "Waiting for your opponent to accept the rematch." : "Your opponent has offered a rematch."];
    case "declined":
      return [own ? "Your opponent declined the rematch." : "You declined the rematch.", limit];
    case "withdrawn":
      return [own ? "You withdrew your rematch offer." : "Your opponent withdrew the rematch offer.", limit];
    case "expired":
      return ["The rematch offer expired.", limit];
    default:
      return [];
  }
}
