import { Code, ConnectError } from "@connectrpc/connect";

/** Returns the API's reason for an error, such as "CELL_OCCUPIED", or "" if it has none. */
export const reasonOf = (error: unknown): string => ConnectError.from(error).metadata.get("error-reason") ?? "";

/**
 * Reports whether a token was rejected because its player was deleted, rather than because it was replaced or invalid.
 */
export const isPlayerDeleted = (error: unknown): boolean => ConnectError.from(error).metadata.has("player-deleted");

/** Returns the error that the server would return for a player key that it has already rejected. */
export const revokedKeyError = (): ConnectError =>
  new ConnectError("the token is revoked", Code.Unauthenticated, { "error-reason": "INVALID_TOKEN" });

const messagesByReason: Record<string, string> = {
  GAME_FULL: "You cannot join this game, but you can watch it.",
  GAME_NOT_FOUND: "Game not found.",
  TOURNAMENT_NOT_FOUND:
    "There is no game or tournament at this address. Check that the link is complete. " +
    "If it is, the server might have deleted an old game or tournament.",
  NOT_YOUR_SEAT: "You are not a player in this game.",
  INVALID_TOKEN: "Your player key no longer works. Choose how to continue at the top of the page.",
};

/** Returns an error as a sentence to show to the user. */
export function errorMessage(error: unknown): string {
  const message = ConnectError.from(error).rawMessage;
  return messagesByReason[reasonOf(error)] ?? `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
