import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";

/** Text mixed with players. A name is never joined into the text, so it cannot be mistaken for the page's own words. */
export type Phrase = (string | Player | undefined)[];

export const nameOf = (player: Player): string => player.name || "deleted player";

/** Returns a phrase as text, with each name isolated so that one written right to left cannot reorder it. */
export const asText = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === "object" ? `\u2068${nameOf(part)}\u2069` : part)).join("");
