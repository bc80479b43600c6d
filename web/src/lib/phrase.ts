import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";

/**
 * A sequence of text and players. Names stay separate from the text, so that a name cannot imitate the UI's own text.
 */
export type Phrase = (string | Player | undefined)[];

export const nameOf = (player: Player): string => player.name || "deleted player";

/**
 * Returns a phrase as a string. Each name is wrapped in Unicode isolates, so that a right-to-left name cannot reorder
 * the text around it.
 */
export const asText = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === "object" ? `\u2068${nameOf(part)}\u2069` : part)).join("");
