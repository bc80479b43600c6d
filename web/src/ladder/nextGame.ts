import { load, save } from "../lib/storage";
import { navigate } from "../ui/route";

const openedKey = (gameId: string): string => `taken:${gameId}`;

/** Records that the user has seen one of their games, so that they are not sent back if they leave it. */
export const noteOpened = (gameId: string): void => save("sessionStorage", openedKey(gameId), "yes");

/**
 * Opens the user's new game, at most once per tab, and returns whether it did. Unlike in other tournaments, the tab
 * does not remember its seat. If it did, it would watch the game with a token whenever the user came back to review it.
 */
export function openNewGame(gameId: string, notice?: string): boolean {
  if (load("sessionStorage", openedKey(gameId))) return false;
  noteOpened(gameId);
  navigate(gameId, { notice });
  return true;
}
