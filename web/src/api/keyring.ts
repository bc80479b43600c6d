// The players whose keys this browser keeps, for all its tabs. One of them is its own. Any other has taken the second
// seat in one of its games, or was its own before.

import { observable } from "../lib/observable";
import { load, save } from "../lib/storage";
import { info } from "./server";

export interface Me {
  id: string;
  name: string;
  token: string;
  /** Says that they were made only to take the other seat. */
  second?: boolean;
  /** Ranks those who have been the browser's own, the latest highest. */
  chosen?: number;
}

const neverChosen = -1;

/** Counts the changes, for components that show a player. */
export const changes = observable(0);
const changed = (): void => changes.set(changes.get() + 1);
addEventListener("storage", changed);

export const kept = (): Me[] => JSON.parse(load("localStorage", "players") || "[]");

function store(players: Me[]): void {
  save("localStorage", "players", JSON.stringify(players));
  changed();
}

/** Format 1 stored no ranks, and found the browser's own player by a saved name. This converts that, once. */
function rankOldPlayers(): void {
  const players = kept();
  if (players.every(({ chosen }) => chosen !== undefined)) return;
  const savedName = load("localStorage", "name") || "Guest";
  store(players.map((me) => ({ chosen: me.name === savedName ? 0 : neverChosen, ...me })));
  save("localStorage", "name", "");
}
rankOldPlayers();

/** Keeps a player, or what has changed of one. */
export function keep(me: Pick<Me, "id"> & Partial<Me>): void {
  const players = kept();
  const before = players.find(({ id }) => id === me.id);
  if (before) Object.assign(before, me);
  else if (me.token) players.push({ name: "", token: me.token, chosen: neverChosen, ...me });
  store(players);
}

export function choose(me: Me): void {
  keep({ ...me, second: false, chosen: Math.max(0, ...kept().map(({ chosen }) => chosen ?? 0)) + 1 });
}

export function discard(me: Me): void {
  store(kept().filter(({ id }) => id !== me.id));
}

/** A refusal is not stored, and counts only for the data that gave it: a server may be on the wrong database. */
const refusals = new Set<string>();
const refusalOf = (me: Me): string => `${info.get()?.installationId} ${me.token}`;

export function noteRefusal(me: Me): void {
  refusals.add(refusalOf(me));
  changed();
}

/** Returns the players whom the server has not refused. */
export const usable = (): Me[] => kept().filter((me) => !refusals.has(refusalOf(me)));

/** Returns the browser's own player, if it has one. */
export function own(): Me | undefined {
  const rank = (me: Me) => me.chosen ?? neverChosen;
  return usable()
    .filter((me) => !me.second)
    .sort((a, b) => rank(a) - rank(b))
    .at(-1);
}

export function useOwn(): Me | undefined {
  changes.use();
  info.use();
  return own();
}
