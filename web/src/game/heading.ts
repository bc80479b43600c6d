import type { Phrase } from "../lib/phrase";

/** Tells the style sheet how many characters of a heading are not a name, so that a long name leaves room for them. */
export const headingStyle = (title: Phrase) => ({
  "--text-length": title.filter((part) => typeof part === "string").join("").length,
});
