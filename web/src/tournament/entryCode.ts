// Entry codes, and the personal links that carry them.

/** The code goes in the URL fragment, because browsers do not send the fragment to servers. */
const fragment = "#code=";

export const personalLink = (tournamentLink: string, entryCode: string): string =>
  `${tournamentLink}${fragment}${entryCode}`;

/** Returns the code in a personal link, without any punctuation after it. Returns undefined for any other text. */
export const codeInLink = (text: string): string | undefined => text.split(fragment)[1]?.match(/^[\da-z-]*/i)?.[0];

/** Returns the code in the text of the entry code field, into which the user can also paste a personal link. */
export const codeInField = (text: string): string => codeInLink(text) ?? text.trim();

/** Reports whether text that was typed as a name is obviously an entry code or a link. Codes have no i, l, o or u. */
export const isCodeOrLink = (text: string): boolean =>
  text.includes(fragment) || /https?:\/\/|\b([\da-hjkmnp-tv-z]{4}-){3}[\da-hjkmnp-tv-z]{4}\b/i.test(text);
