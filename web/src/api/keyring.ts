// The players whose player keys (tokens, in the API) are saved in this browser and shared by all its tabs. At most one
// of them is the current player. Each of the others either was the current player earlier, or was created as the
// opponent in a game in which the user plays both sides.

import { observable } from "../lib/observable";
import { load, loadJSON, save, saveJSON } from "../lib/storage";
import { type Identity, identityOf, neverChosen, type Rejection, type SavedPlayer } from "./identity";
import { info, installationId } from "./server";

export type { SavedPlayer };

/** Counts changes to the players. A component that shows a player observes this counter, so that it renders again. */
export const playerChanges = observable(0);
const changed = (): void => playerChanges.set(playerChanges.get() + 1);
addEventListener("storage", changed);

export const savedPlayers = (): SavedPlayer[] => loadJSON("localStorage", "players") ?? [];

function store(players: SavedPlayer[]): void {
  saveJSON("localStorage", "players", players);
  changed();
}

/** Migrates storage format 1, which had no `chosen` field and identified the current player by a saved name. */
function migrateFormat1(): void {
  const players = savedPlayers();
  if (players.every(({ chosen }) => chosen !== undefined)) return;
  const savedName = load("localStorage", "name") || "Guest";
  store(players.map((me) => ({ chosen: me.name === savedName ? 0 : neverChosen, ...me })));
  save("localStorage", "name", "");
}
migrateFormat1();

/** Saves a new player, or updates the given fields of a saved player. */
export function savePlayer(me: Pick<SavedPlayer, "id"> & Partial<SavedPlayer>): void {
  const players = savedPlayers();
  const before = players.find(({ id }) => id === me.id);
  if (before) Object.assign(before, me);
  else if (me.token) players.push({ name: "", token: me.token, chosen: neverChosen, ...me });
  store(players);
}

export function setCurrentPlayer(me: SavedPlayer): void {
  savePlayer({ ...me, second: false, chosen: Math.max(0, ...savedPlayers().map(({ chosen }) => chosen ?? 0)) + 1 });
  save("localStorage", "signedOut", "");
  changed();
}

/** Leaves the browser without a current player, until the user chooses one or signs up. All player keys stay saved. */
export function signOut(): void {
  save("localStorage", "signedOut", "yes");
  changed();
}

export function removePlayer(me: SavedPlayer): void {
  store(savedPlayers().filter(({ id }) => id !== me.id));
}

/**
 * The tokens that the server has rejected. The server might be running on the wrong database by mistake, so a rejected
 * token can become valid again. A rejection is therefore kept only in memory, and applies only to the installation
 * (the database) that rejected the token.
 */
const rejections = new Map<string, Rejection>();
const rejectionKey = (me: SavedPlayer): string => `${installationId()} ${me.token}`;

export const rejectionOf = (me: SavedPlayer): Rejection | undefined => rejections.get(rejectionKey(me));

export function markTokenRejected(me: SavedPlayer, rejection: Rejection): void {
  rejections.set(rejectionKey(me), rejection);
  changed();
}

/** Returns the saved players whose tokens the server has not rejected. */
export const usablePlayers = (): SavedPlayer[] => savedPlayers().filter((me) => !rejectionOf(me));

export const identity = (): Identity =>
  identityOf(savedPlayers(), load("localStorage", "signedOut") !== "", rejectionOf);

export function useIdentity(): Identity {
  playerChanges.use();
  info.use();
  return identity();
}

const usablePlayerOf = (current: Identity): SavedPlayer | undefined =>
  current.state === "signedIn" ? current.player : undefined;

/** Returns the browser's current player, unless there is none or the server has rejected their token. */
export const currentPlayer = (): SavedPlayer | undefined => usablePlayerOf(identity());

export const useCurrentPlayer = (): SavedPlayer | undefined => usablePlayerOf(useIdentity());
