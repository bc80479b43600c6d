import { ConnectError } from "@connectrpc/connect";

/** Returns the contract's name for a refusal, such as "CELL_OCCUPIED". */
export const reasonOf = (error: unknown): string => ConnectError.from(error).metadata.get("error-reason") ?? "";

/** Tells a key whose player was deleted from one that was replaced or never valid. */
export const saysPlayerDeleted = (error: unknown): boolean => ConnectError.from(error).metadata.has("player-deleted");

const refusals: Record<string, string> = {
  GAME_FULL: "That seat is not open to you, but you can watch.",
  GAME_NOT_FOUND: "There is no such game.",
  TOURNAMENT_NOT_FOUND: "There is no game at this address, nor a tournament. Check that the link is whole.",
  NOT_YOUR_SEAT: "You hold no seat in this game.",
  INVALID_TOKEN: "The server does not know your key. It may have been replaced on another device.",
};

/** Says in a sentence why something failed. */
export function refusal(error: unknown): string {
  const message = ConnectError.from(error).rawMessage;
  return refusals[reasonOf(error)] ?? `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
