// The players whose player keys (tokens, in the API) are saved in this browser and shared by all its tabs. One of them
// is the current player. Each of the others either was the current player earlier, or was created as the opponent in a
// game in which the user plays both sides.

import { observable } from "../lib/observable";
import { load, save } from "../lib/storage";
import { info } from "./server";

export interface SavedPlayer {
  id: string;
  name: string;
  token: string;
  /** True if the player was created only as the opponent for "Play both sides". */
  second?: boolean;
  /** The order in which players became the current player. The most recent has the highest number. */
  chosen?: number;
}

const neverChosen = -1;

/** Counts changes to the players. A component that shows a player observes this counter, so that it renders again. */
export const playerChanges = observable(0);
const changed = (): void => playerChanges.set(playerChanges.get() + 1);
addEventListener("storage", changed);

export const savedPlayers = (): SavedPlayer[] => JSON.parse(load("localStorage", "players") || "[]");

function store(players: SavedPlayer[]): void {
  save("localStorage", "players", JSON.stringify(players));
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
}

export function removePlayer(me: SavedPlayer): void {
  store(savedPlayers().filter(({ id }) => id !== me.id));
}

/**
 * The tokens that the server has rejected. The server might be running on the wrong database by mistake, so a rejected
 * token can become valid again. A rejection is therefore kept only in memory, and applies only to the installation
 * (the database) that rejected the token.
 */
const rejectedTokens = new Set<string>();
const rejectionKey = (me: SavedPlayer): string => `${info.get()?.installationId} ${me.token}`;

export function markTokenRejected(me: SavedPlayer): void {
  rejectedTokens.add(rejectionKey(me));
  changed();
}

/** Returns the saved players whose tokens the server has not rejected. */
export const usablePlayers = (): SavedPlayer[] => savedPlayers().filter((me) => !rejectedTokens.has(rejectionKey(me)));

/** Returns the browser's current player, if there is one. */
export function currentPlayer(): SavedPlayer | undefined {
  const rank = (me: SavedPlayer) => me.chosen ?? neverChosen;
  return usablePlayers()
    .filter((me) => !me.second)
    .sort((a, b) => rank(a) - rank(b))
    .at(-1);
}

export function useCurrentPlayer(): SavedPlayer | undefined {
  playerChanges.use();
  info.use();
  return currentPlayer();
}
