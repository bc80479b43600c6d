// Authenticated calls, signing up, and which player holds which seat.

import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { load, save } from "../lib/storage";
import { askForSignupCode } from "../ui/dialogs";
import { reasonOf } from "./errors";
import {
  currentPlayer,
  markTokenRejected,
  playerChanges,
  type SavedPlayer,
  savedPlayers,
  savePlayer,
  setCurrentPlayer,
  usablePlayers,
} from "./keyring";
import { api, type Call, callWithRetry, refreshInfo } from "./server";

export const guest = "Guest";

export interface Seat {
  me: SavedPlayer;
  mark: Mark;
}

/** Records which player this tab uses in a game. This is stored per tab, so that two tabs can play each other. */
export function setTabPlayer(gameId: string, me: SavedPlayer): void {
  save("sessionStorage", `seat:${gameId}`, me.id);
  playerChanges.set(playerChanges.get() + 1);
}

export const tabPlayer = (gameId: string): SavedPlayer | undefined =>
  usablePlayers().find(({ id }) => id === load("sessionStorage", `seat:${gameId}`));

/** Returns the seats that this browser's players hold in a game, with this tab's seat first. */
export function seatsIn(game: Game): Seat[] {
  const first = (tabPlayer(game.id) ?? currentPlayer())?.id;
  const markOf = ({ id }: SavedPlayer) =>
    (game.x?.id === game.o?.id && game.turn) || (id === game.x?.id ? Mark.X : Mark.O);
  return usablePlayers()
    .filter(({ id }) => id === game.x?.id || id === game.o?.id)
    .sort((a, b) => Number(b.id === first) - Number(a.id === first))
    .map((me) => ({ me, mark: markOf(me) }));
}

/** Makes a call with a player's token, and retries until the server responds. */
export async function callAs<T>(me: SavedPlayer, signal: AbortSignal, call: Call<T>): Promise<T> {
  try {
    return await callWithRetry(signal, call, me.token);
  } catch (error) {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    const withNewToken = savedPlayers().find(({ id, token }) => id === me.id && token !== me.token);
    if (withNewToken) return callAs(withNewToken, signal, call);
    await refreshInfo(signal); // The server might have restarted on a different database.
    markTokenRejected(me);
    throw error;
  }
}

/** Checks a player's token and updates the saved name. Returns undefined if the server rejects the token. */
export async function verifyPlayer(me: SavedPlayer, signal: AbortSignal): Promise<SavedPlayer | undefined> {
  try {
    const name = (await callAs(me, signal, (options) => api.getPlayer({}, options))).player?.name ?? "";
    if (name !== me.name) savePlayer({ id: me.id, name });
    return savedPlayers().find(({ id }) => id === me.id);
  } catch (error) {
    if (reasonOf(error) === "INVALID_TOKEN") return undefined;
    throw error;
  }
}

/** Calls `pick` until it returns a player whose token is valid. `pick` must skip players who have been rejected. */
async function firstValidPlayer(
  pick: () => SavedPlayer | undefined,
  signal: AbortSignal,
): Promise<SavedPlayer | undefined> {
  for (let me = pick(); me; me = pick()) {
    const verified = await verifyPlayer(me, signal);
    if (verified) return verified;
  }
  return undefined;
}

export const verifyCurrentPlayer = (signal: AbortSignal): Promise<SavedPlayer | undefined> =>
  firstValidPlayer(currentPlayer, signal);

/** Returns the current player, signing up first if there is none. If a name was typed, renames the player to it. */
export async function ensurePlayer(typed: string | undefined, signal: AbortSignal): Promise<SavedPlayer> {
  const wanted = typed?.trim().normalize() || guest;
  let me = (await verifyCurrentPlayer(signal)) ?? (await signUp(wanted, signal));
  if (typed !== undefined && wanted !== me.name) {
    const { player } = await callAs(me, signal, (options) => api.renamePlayer({ name: wanted }, options));
    me = { ...me, name: player?.name ?? "" };
  }
  setCurrentPlayer(me);
  return me;
}

/** Returns an opponent for `seated` when the user plays both sides. Signs up a new player if necessary. */
export async function opponentFor(seated: SavedPlayer, signal: AbortSignal): Promise<SavedPlayer> {
  const verified = await firstValidPlayer(
    () => usablePlayers().find(({ id, second }) => second && id !== seated.id),
    signal,
  );
  const me = verified ?? { ...(await signUp(seated.name === guest ? `${guest} 2` : guest, signal)), second: true };
  savePlayer(me);
  return me;
}

async function signUp(name: string, signal: AbortSignal): Promise<SavedPlayer> {
  let signupCode = "";
  for (;;) {
    try {
      const { player, token } = await callWithRetry(signal, (options) =>
        api.createPlayer({ name, signupCode }, options),
      );
      return { id: player?.id ?? "", name: player?.name ?? "", token };
    } catch (error) {
      if (reasonOf(error) !== "INVALID_SIGNUP_CODE") throw error;
      signupCode = await askForSignupCode(signupCode !== "", signal);
      if (!signupCode) throw error;
    }
  }
}
