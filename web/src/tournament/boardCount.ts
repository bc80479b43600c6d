// Counts the games in progress, for the section that shows their boards.

import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { isGauntlet, isSwiss } from "./state";

/** Returns the largest number of games that can be in progress at the same time. */
export function maxLiveGames(t: Tournament): number {
  const { concurrency = 1, gamesPerPairing = 1 } = t.settings ?? {};
  const entrants = t.standings.length;
  if (isGauntlet(t)) return Math.min(concurrency, gamesPerPairing * (t.settings?.manualRounds ? 1 : entrants - 1));
  if (isSwiss(t) || t.settings?.manualRounds) return Math.floor(entrants / 2) * Math.min(concurrency, gamesPerPairing);
  return Math.floor((entrants * Math.min(concurrency, gamesPerPairing * (entrants - 1))) / 2);
}

/**
 * Says how many games are in progress, if there are more than the `shown` ones. `listed` is the length of a truncated
 * list of those games. The standings name one game for each entrant, which is all of them only if the concurrency is 1.
 */
export function describeHiddenGames(t: Tournament, shown: number, listed: number): string {
  if (listed <= shown) return "";
  const count = Math.max(listed, new Set(t.standings.flatMap(({ gameId }) => gameId || [])).size);
  return `Showing ${shown} of ${(t.settings?.concurrency ?? 1) > 1 ? "at least " : ""}${count} games`;
}
