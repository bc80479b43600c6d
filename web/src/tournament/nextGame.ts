// Finds an entrant's new games and opens them, in a tournament or in a ladder.

import type { SavedPlayer } from "../api/keyring";
import { setTabPlayer } from "../api/seats";
import { load, save } from "../lib/storage";
import { navigate } from "../ui/route";
import { liveGames } from "./calls";

const maxOwnGames = 10;

/** Returns the IDs of the unfinished games in which a player has a seat. */
export async function ownGameIds(tournamentId: string, me: SavedPlayer, signal: AbortSignal): Promise<string[]> {
  const games = await liveGames(tournamentId, me.id, maxOwnGames, signal);
  // If the entry has moved between devices, some of its games belong to another player.
  return games.filter(({ x, o }) => x?.id === me.id || o?.id === me.id).map(({ id }) => id);
}

const openedKey = (gameId: string): string => `taken:${gameId}`;

/** Records that the user has seen one of their games, so that they are not sent back if they leave it. */
export const noteOpened = (gameId: string): void => save("sessionStorage", openedKey(gameId), "yes");

interface OpenOptions {
  notice?: string;
  /**
   * The player whose seat the tab remembers. A ladder omits it, because the tab would then watch the game with a token
   * whenever the user came back to review it.
   */
  player?: SavedPlayer;
}

/** Opens the user's new game, at most once per tab, and returns whether it did. */
export function openNewGame(gameId: string, { notice, player }: OpenOptions = {}): boolean {
  if (load("sessionStorage", openedKey(gameId))) return false;
  noteOpened(gameId);
  if (player) setTabPlayer(gameId, player);
  navigate(gameId, { notice });
  return true;
}
