// The players of this browser. All tabs share them, and each tab remembers which
// it is in each game, so that two tabs can be opponents.

import type { CallOptions } from "@connectrpc/connect";
import { askForCode } from "./code";
import { type Game, Mark } from "./gen/tictactoe/v1/tictactoe_pb";
import { api, persist, reasonOf, timeoutMs } from "./server";

export interface Me {
  id: string;
  name: string;
  token: string;
  /** Set once the server has not known the token, as after a wipe. */
  forgotten?: boolean;
}

export interface Seat {
  me: Me;
  mark: Mark;
}

/** Stands in where a browser forbids storage: a seat then lasts until a reload. */
const memory = new Map<string, string>();

function load(storage: "localStorage" | "sessionStorage", key: string): string {
  try {
    return memory.get(key) ?? window[storage].getItem(`tictactoe:${key}`) ?? "";
  } catch {
    return "";
  }
}

function save(storage: "localStorage" | "sessionStorage", key: string, value: string): void {
  try {
    window[storage].setItem(`tictactoe:${key}`, value);
  } catch {
    memory.set(key, value);
  }
}

const all = (): Me[] => JSON.parse(load("localStorage", "players") || "[]");

function keep(me: Me): Me {
  const players = all();
  const at = players.findIndex((other) => other.id === me.id);
  players.splice(at < 0 ? players.length : at, 1, me);
  save("localStorage", "players", JSON.stringify(players));
  return me;
}

export const known = (): Me[] => all().filter((me) => !me.forgotten);
export const savedName = (): string => load("localStorage", "name");
export const saveName = (name: string): void => save("localStorage", "name", name.trim());
export const sit = (gameId: string, me: Me): void => save("sessionStorage", `seat:${gameId}`, me.id);

/** Returns the seats that this browser holds in a game, this tab's first. */
export function seatsIn(game: Game): Seat[] {
  const chosen = load("sessionStorage", `seat:${game.id}`);
  return all()
    .filter((me) => me.id === game.x?.id || me.id === game.o?.id)
    .sort((a, b) => Number(b.id === chosen) - Number(a.id === chosen))
    .map((me) => ({ me, mark: me.id === game.x?.id ? Mark.X : Mark.O }));
}

const headersOf = (me: Me) => ({ authorization: `Bearer ${me.token}` });

/** Says who this tab is in a game, if anyone: a server serves players before spectators. */
export function seatHeaders(gameId: string): HeadersInit | undefined {
  const me = known().find(({ id }) => id === load("sessionStorage", `seat:${gameId}`));
  return me && headersOf(me);
}

/** Makes a call as a player, until it is answered. */
export async function callAs<T>(me: Me, signal: AbortSignal, call: (options: CallOptions) => Promise<T>): Promise<T> {
  try {
    return await persist(signal, () => call({ signal, timeoutMs, headers: headersOf(me) }));
  } catch (error) {
    if (reasonOf(error) === "INVALID_TOKEN") keep({ ...me, forgotten: true });
    throw error;
  }
}

/** Takes a seat under a name, signing up if need be, and returns its game. */
export async function takeSeat(
  name: string,
  signal: AbortSignal,
  call: (options: CallOptions) => Promise<{ game?: Game }>,
): Promise<Game | undefined> {
  const existing = known().find((me) => me.name === name);
  const me = existing ?? (await signUp(name, signal));
  try {
    const { game } = await callAs(me, signal, call);
    if (game) sit(game.id, me);
    return game;
  } catch (error) {
    if (existing && reasonOf(error) === "INVALID_TOKEN") return takeSeat(name, signal, call);
    throw error;
  }
}

async function signUp(name: string, signal: AbortSignal): Promise<Me> {
  let signupCode = "";
  for (;;) {
    try {
      const { player, token } = await persist(signal, () =>
        api.createPlayer({ name, signupCode }, { signal, timeoutMs }),
      );
      return keep({ id: player?.id ?? "", name, token });
    } catch (error) {
      if (reasonOf(error) !== "INVALID_SIGNUP_CODE") throw error;
      signupCode = await askForCode(signupCode !== "");
      if (!signupCode) throw error;
    }
  }
}
