import { ConnectError } from "@connectrpc/connect";

/** Returns the contract's name for a refusal, such as "CELL_OCCUPIED". */
export const reasonOf = (error: unknown): string => ConnectError.from(error).metadata.get("error-reason") ?? "";

/** Tells a key whose player was deleted from one that was replaced or never valid. */
export const saysPlayerDeleted = (error: unknown): boolean => ConnectError.from(error).metadata.has("player-deleted");

const refusals: Record<string, string> = {
  GAME_FULL: "You cannot join this game, but you can watch it.",
  GAME_NOT_FOUND: "Game not found.",
  TOURNAMENT_NOT_FOUND: "There is no game or tournament at this address. Check that the link is complete.",
  NOT_YOUR_SEAT: "You are not a player in this game.",
  INVALID_TOKEN: "The server does not recognize your player key. It might have been replaced on another device.",
};

/** Says in a sentence why something failed. */
export function refusal(error: unknown): string {
  const message = ConnectError.from(error).rawMessage;
  return refusals[reasonOf(error)] ?? `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
