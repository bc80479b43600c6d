// Decides whether this tab's streams carry the player's token. A ladder pairs an entrant who has such a stream open, so
// a tab that is only looking at a ladder must not send it. A tab is "ready" once its user has chosen to play there.

import { currentPlayer, type SavedPlayer } from "../api/keyring";
import { isOver } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { observable } from "../lib/observable";
import { load, save } from "../lib/storage";
import { isLadder } from "../tournament/state";

/** Whether each tournament that this tab has loaded is a ladder. */
const ladders = new Map<string, boolean>();

/** Counts the changes to everything in this file. A component that depends on any of it observes this counter. */
export const presenceChanges = observable(0);
const changed = (): void => presenceChanges.set(presenceChanges.get() + 1);

export function noteFormat(t: Tournament): void {
  if (ladders.has(t.id)) return;
  ladders.set(t.id, isLadder(t));
  changed();
}

export const isKnownLadder = (tournamentId: string): boolean => ladders.get(tournamentId) === true;

export const isTabReady = (ladderId: string, me?: SavedPlayer): boolean =>
  !!me && load("sessionStorage", `ready:${ladderId}`) === me.id;

/** Makes this tab ready to play as `me`, or not ready if `me` is unset. */
export function setTabReady(ladderId: string, me: SavedPlayer | undefined): void {
  save("sessionStorage", `ready:${ladderId}`, me?.id ?? "");
  changed();
}

/** Returns the player as whom to watch a tournament. Until its format is known, it is treated as a ladder. */
export const tournamentWatcher = (tournamentId: string, me?: SavedPlayer): SavedPlayer | undefined =>
  ladders.get(tournamentId) === false || isTabReady(tournamentId, me) ? me : undefined;

/** Returns the player as whom to watch a game, in which this tab might have a `seated` player. */
export function gameWatcher(game: Game, seated?: SavedPlayer): SavedPlayer | undefined {
  const { tournamentId } = game;
  if (!tournamentId || (seated && !isOver(game))) return seated;
  // An entrant who is ready stays ready while they watch other people's games.
  return tournamentWatcher(tournamentId, isKnownLadder(tournamentId) ? (seated ?? currentPlayer()) : seated);
}
