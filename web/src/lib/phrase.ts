import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";

/**
 * A sequence of text and players. Names stay separate from the text, so that a name cannot imitate the UI's own text.
 */
export type Phrase = (string | Player | undefined)[];

export const nameOf = (player: Player): string => player.name || "deleted player";

/** Wraps a user's text in Unicode isolates, so that a right-to-left name cannot reorder the text around it. */
export const isolate = (text: string): string => `\u2068${text}\u2069`;

/** Returns a phrase as a string, with each name isolated. */
export const asText = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === "object" ? isolate(nameOf(part)) : part)).join("");
