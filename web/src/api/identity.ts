// Determines who the user is, from the players that are saved in the browser.

export interface SavedPlayer {
  id: string;
  name: string;
  token: string;
  /** True if the player was created only as the opponent for "Play both sides". */
  second?: boolean;
  /** The order in which players became the current player. The most recent has the highest number. */
  chosen?: number;
}

export const neverChosen = -1;

/** Why the server rejects a token. "unknown" usually means that the token has been replaced. */
export type Rejection = "unknown" | "deleted";

export type Identity =
  | { state: "signedOut" }
  | { state: "signedIn"; player: SavedPlayer }
  | { state: "revoked"; player: SavedPlayer; rejection: Rejection };

/**
 * Returns the player whom the user chose last, even if the server rejects that player's token. Falling back to another
 * player would make the user play as someone else without knowing it.
 */
export function identityOf(
  players: SavedPlayer[],
  signedOut: boolean,
  rejectionOf: (player: SavedPlayer) => Rejection | undefined,
): Identity {
  const rank = ({ chosen }: SavedPlayer) => chosen ?? neverChosen;
  const player = players
    .filter(({ second }) => !second)
    .sort((a, b) => rank(a) - rank(b))
    .at(-1);
  if (!player || signedOut) return { state: "signedOut" };
  const rejection = rejectionOf(player);
  return rejection ? { state: "revoked", player, rejection } : { state: "signedIn", player };
}
