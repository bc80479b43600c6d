// Authenticated calls, and signing up.

import { randomId } from "../lib/random";
import { load, save } from "../lib/storage";
import { askForSignupCode } from "../ui/dialogs";
import { isPlayerDeleted, reasonOf, revokedKeyError } from "./errors";
import {
  currentPlayer,
  identity,
  markTokenRejected,
  type SavedPlayer,
  savedPlayers,
  savePlayer,
  setCurrentPlayer,
  usablePlayers,
} from "./keyring";
import { api, type Call, type Caller, callWithRetry, installationId, refreshInfo } from "./server";

export const guest = "Guest";

/**
 * Handles an INVALID_TOKEN error for a call that was made while the server had the installation ID `calledId`. If the
 * token or the server's database has changed since then, it returns the player with whom to try again. Otherwise it
 * records the rejection.
 */
export async function handleRejectedToken(
  me: SavedPlayer,
  error: unknown,
  calledId: string | undefined,
  signal: AbortSignal,
): Promise<SavedPlayer | undefined> {
  const withNewToken = savedPlayers().find(({ id, token }) => id === me.id && token !== me.token);
  if (withNewToken) return withNewToken;
  await refreshInfo(signal);
  if (installationId() !== calledId) return me; // It is not known which of the two databases rejected the token.
  markTokenRejected(me, isPlayerDeleted(error) ? "deleted" : "unknown");
  return undefined;
}

/** Makes a call with a player's token, and retries until the server responds. */
export async function callAs<T>(
  me: SavedPlayer,
  signal: AbortSignal,
  call: Call<T>,
  caller: Caller = callWithRetry,
): Promise<T> {
  const calledId = installationId();
  try {
    return await caller(signal, call, me.token);
  } catch (error) {
    const retryAs = reasonOf(error) === "INVALID_TOKEN" && (await handleRejectedToken(me, error, calledId, signal));
    if (retryAs) return callAs(retryAs, signal, call, caller);
    throw error;
  }
}

/** Returns the result of an authenticated call, or undefined if the server rejects its token. */
export const unlessRejected = <T>(call: Promise<T>): Promise<T | undefined> =>
  call.catch((error) => {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    return undefined;
  });

/** Checks a player's token and updates the saved name. Returns undefined if the server rejects the token. */
export async function verifyPlayer(me: SavedPlayer, signal: AbortSignal): Promise<SavedPlayer | undefined> {
  const response = await unlessRejected(callAs(me, signal, (options) => api.getPlayer({}, options)));
  if (!response?.player) return undefined;
  if (response.player.name !== me.name) savePlayer({ id: me.id, name: response.player.name });
  return savedPlayers().find(({ id }) => id === me.id);
}

export async function verifyCurrentPlayer(signal: AbortSignal): Promise<SavedPlayer | undefined> {
  const me = currentPlayer();
  return me && verifyPlayer(me, signal);
}

const nameFrom = (typed: string | undefined): string => typed?.trim().normalize() || guest;

export async function renamePlayer(me: SavedPlayer, typed: string, signal: AbortSignal): Promise<SavedPlayer> {
  const { player } = await callAs(me, signal, (options) => api.renamePlayer({ name: nameFrom(typed) }, options));
  const name = player?.name ?? "";
  savePlayer({ id: me.id, name });
  return { ...me, name };
}

/**
 * Returns the current player, signing up first if there is none. If a name was typed, renames the player to it. Fails
 * if the current player's key has been revoked, because only the user may choose to become someone else.
 */
export async function ensurePlayer(typed: string | undefined, signal: AbortSignal): Promise<SavedPlayer> {
  const verified = await verifyCurrentPlayer(signal);
  if (identity().state === "revoked") throw revokedKeyError();
  const me = verified ?? (await signUp(nameFrom(typed), "current", signal));
  return typed === undefined || nameFrom(typed) === me.name ? me : renamePlayer(me, typed, signal);
}

/** Returns an opponent for `seated` when the user plays both sides. Signs up a new player if necessary. */
export async function opponentFor(seated: SavedPlayer, signal: AbortSignal): Promise<SavedPlayer> {
  for (const candidate of usablePlayers().filter(({ id, second }) => second && id !== seated.id)) {
    const verified = await verifyPlayer(candidate, signal);
    if (verified) return verified;
  }
  return signUp(seated.name === guest ? `${guest} 2` : guest, "second", signal);
}

/**
 * Creates and saves a player. The retry secret stays in storage until the player is saved. So if the response is lost,
 * the next attempt gets the same player, even after a reload.
 */
async function signUp(name: string, role: "current" | "second", signal: AbortSignal): Promise<SavedPlayer> {
  const secretKey = `signup:${role}`;
  const savedSecret = load("localStorage", secretKey);
  const retrySecret = savedSecret || randomId();
  save("localStorage", secretKey, retrySecret);
  const me = await createPlayer(name, retrySecret, signal).catch((error) => {
    // The server rejects a saved secret if the player from an earlier attempt has been deleted.
    if (savedSecret && reasonOf(error) === "INVALID_FIELD") return createPlayer(name, randomId(), signal);
    throw error;
  });
  if (role === "current") setCurrentPlayer(me);
  else savePlayer({ ...me, second: true });
  save("localStorage", secretKey, "");
  return me;
}

async function createPlayer(name: string, retrySecret: string, signal: AbortSignal): Promise<SavedPlayer> {
  let signupCode = "";
  for (;;) {
    try {
      const request = { name, signupCode, retrySecret };
      const { player, token } = await callWithRetry(signal, (options) => api.createPlayer(request, options));
      return { id: player?.id ?? "", name: player?.name ?? "", token };
    } catch (error) {
      if (reasonOf(error) !== "INVALID_SIGNUP_CODE") throw error;
      signupCode = await askForSignupCode(signupCode !== "", signal);
      if (!signupCode) throw error;
    }
  }
}
