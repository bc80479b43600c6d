// Which of this browser's players holds which seat in a game.

import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { load, save } from "../lib/storage";
import { currentPlayer, playerChanges, rejectionOf, type SavedPlayer, savedPlayers } from "./keyring";

export interface Seat {
  me: SavedPlayer;
  mark: Mark;
}

/** Records which player this tab uses in a game. This is stored per tab, so that two tabs can play each other. */
export function setTabPlayer(gameId: string, me: SavedPlayer): void {
  save("sessionStorage", `seat:${gameId}`, me.id);
  playerChanges.set(playerChanges.get() + 1);
}

export const tabPlayerId = (gameId: string): string | undefined =>
  load("sessionStorage", `seat:${gameId}`) || undefined;

/** Returns the seats of all saved players in a game, even those with a revoked key. This tab's seat is first. */
export function savedSeatsIn(game: Game): Seat[] {
  const first = tabPlayerId(game.id) ?? currentPlayer()?.id;
  const markOf = ({ id }: SavedPlayer) =>
    (game.x?.id === game.o?.id && game.turn) || (id === game.x?.id ? Mark.X : Mark.O);
  return savedPlayers()
    .filter(({ id }) => id === game.x?.id || id === game.o?.id)
    .sort((a, b) => Number(b.id === first) - Number(a.id === first))
    .map((me) => ({ me, mark: markOf(me) }));
}

/** Returns the seats that this browser can play in a game, with this tab's seat first. */
export const seatsIn = (game: Game): Seat[] => savedSeatsIn(game).filter(({ me }) => !rejectionOf(me));
