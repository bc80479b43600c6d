// Tracks the user's unfinished games on every screen, to tell the user when one of them is waiting for a move.

import { useEffect } from "preact/hooks";
import { identity, playerChanges, usablePlayers } from "../api/keyring";
import { callAs, unlessRejected } from "../api/players";
import { seatsIn } from "../api/seats";
import { api, callInBackground, refreshInfo } from "../api/server";
import { canHoldConnection } from "../api/tabs";
import { type Game, ListGamesRequest_Filter } from "../gen/tictactoe/v1/tictactoe_pb";
import { sleep } from "../lib/async";
import { observable } from "../lib/observable";
import { dueGames } from "./due";

/** The games are polled, because a browser cannot open a Play stream. */
const pollMs = 2000;

/** The unfinished games of this browser's players, or undefined until they have been fetched. */
const unfinished = observable<Game[] | undefined>(undefined);
/** The latest snapshot from the game page, which can be newer than the last poll, and whether that page is open. */
const lastShown = observable<{ game: Game; isOpen: boolean } | undefined>(undefined);

export function useShownGame(game: Game): void {
  useEffect(() => {
    lastShown.set({ game, isOpen: true });
    return () => lastShown.set({ game, isOpen: false });
  }, [game]);
}

export const useIsGameOpen = (): boolean => !!lastShown.use()?.isOpen;

async function fetchUnfinished(signal: AbortSignal): Promise<Game[]> {
  // A rejected token becomes valid again if the server returns to the database that it belongs to.
  if (identity().state === "revoked") await refreshInfo(signal);
  const request = { filter: ListGamesRequest_Filter.MINE_UNFINISHED, pageSize: 200 };
  const games = new Map<string, Game>();
  for (const me of usablePlayers()) {
    const page = await unlessRejected(
      callAs(me, signal, (options) => api.listGames(request, options), callInBackground),
    );
    for (const game of page?.games ?? []) games.set(game.id, game);
  }
  return [...games.values()];
}

/** Polls the user's games. This also shows within seconds that a player key has been revoked. */
export async function pollOwnGames(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    // Recently used tabs poll even when they are hidden, so that the sound can call the user back.
    if (canHoldConnection() || !document.hidden) unfinished.set(await fetchUnfinished(signal).catch(unfinished.get));
    await sleep(pollMs);
  }
}

/** Returns the games in which it is the user's move, except the one on screen. The most urgent is first. */
export function useDueGames(): Game[] | undefined {
  playerChanges.use();
  const games = unfinished.use();
  const shown = lastShown.use();
  const isMyTurn = (game: Game) => seatsIn(game).some(({ mark }) => mark === game.turn);
  return games && dueGames(games, shown?.game, isMyTurn).filter(({ id }) => !shown?.isOpen || id !== shown.game.id);
}
