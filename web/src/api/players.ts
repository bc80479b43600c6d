// Calls that are made as a player.

import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { load, save } from "../lib/storage";
import { askForCode } from "../ui/dialogs";
import { changes, choose, keep, kept, type Me, noteRefusal, own, usable } from "./keyring";
import { reasonOf } from "./refusals";
import { api, ask, type Call, refreshInfo } from "./server";

export const guest = "Guest";

export interface Seat {
  me: Me;
  mark: Mark;
}

/** Each tab remembers who it is in each game, so that two tabs can be opponents. */
export function sit(gameId: string, me: Me): void {
  save("sessionStorage", `seat:${gameId}`, me.id);
  changes.set(changes.get() + 1);
}

export const sitterIn = (gameId: string): Me | undefined =>
  usable().find(({ id }) => id === load("sessionStorage", `seat:${gameId}`));

/** Returns the seats that this browser holds in a game, this tab's first. */
export function seatsIn(game: Game): Seat[] {
  const first = (sitterIn(game.id) ?? own())?.id;
  const markOf = ({ id }: Me) => (game.x?.id === game.o?.id && game.turn) || (id === game.x?.id ? Mark.X : Mark.O);
  return usable()
    .filter(({ id }) => id === game.x?.id || id === game.o?.id)
    .sort((a, b) => Number(b.id === first) - Number(a.id === first))
    .map((me) => ({ me, mark: markOf(me) }));
}

/** Makes a call as a player, until it is answered. */
export async function callAs<T>(me: Me, signal: AbortSignal, call: Call<T>): Promise<T> {
  try {
    return await ask(signal, call, me.token);
  } catch (error) {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    const replaced = kept().find(({ id, token }) => id === me.id && token !== me.token);
    if (replaced) return callAs(replaced, signal, call);
    await refreshInfo(signal); // The server may have come back on other data since we last asked.
    noteRefusal(me);
    throw error;
  }
}

/** Brings a player's name up to date. Returns nothing if the server does not know them. */
export async function check(me: Me, signal: AbortSignal): Promise<Me | undefined> {
  try {
    const name = (await callAs(me, signal, (options) => api.getPlayer({}, options))).player?.name ?? "";
    if (name !== me.name) keep({ id: me.id, name });
    return kept().find(({ id }) => id === me.id);
  } catch (error) {
    if (reasonOf(error) === "INVALID_TOKEN") return undefined;
    throw error;
  }
}

/** Returns the first whom the server knows of those that pick gives, which leaves out any that it has refused. */
async function firstKnown(pick: () => Me | undefined, signal: AbortSignal): Promise<Me | undefined> {
  for (let me = pick(); me; me = pick()) {
    const known = await check(me, signal);
    if (known) return known;
  }
  return undefined;
}

export const checkOwn = (signal: AbortSignal): Promise<Me | undefined> => firstKnown(own, signal);

/** Returns the browser's own player, signed up if need be, and renamed if a name has been typed. */
export async function become(typed: string | undefined, signal: AbortSignal): Promise<Me> {
  const wanted = typed?.trim().normalize() || guest;
  let me = (await checkOwn(signal)) ?? (await signUp(wanted, signal));
  if (typed !== undefined && wanted !== me.name) {
    const { player } = await callAs(me, signal, (options) => api.renamePlayer({ name: wanted }, options));
    me = { ...me, name: player?.name ?? "" };
  }
  choose(me);
  return me;
}

/** Returns a player to take the seat opposite one of this browser's. */
export async function opponentFor(holder: Me, signal: AbortSignal): Promise<Me> {
  const known = await firstKnown(() => usable().find(({ id, second }) => second && id !== holder.id), signal);
  const me = known ?? { ...(await signUp(holder.name === guest ? `${guest} 2` : guest, signal)), second: true };
  keep(me);
  return me;
}

async function signUp(name: string, signal: AbortSignal): Promise<Me> {
  let signupCode = "";
  for (;;) {
    try {
      const { player, token } = await ask(signal, (options) => api.createPlayer({ name, signupCode }, options));
      return { id: player?.id ?? "", name: player?.name ?? "", token };
    } catch (error) {
      if (reasonOf(error) !== "INVALID_SIGNUP_CODE") throw error;
      signupCode = await askForCode(signupCode !== "", signal);
      if (!signupCode) throw error;
    }
  }
}
