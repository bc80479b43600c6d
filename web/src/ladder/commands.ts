// The lines with which a newcomer enters a bot. They are pasted into a shell, so they never contain a user's text.

import type { BoardRules } from "../game/rules";
import { OpeningRule } from "../gen/tictactoe/v1/tictactoe_pb";
import { variantNames } from "./python";

export interface Setup {
  /** The URL of the server's web page, ending in a slash. */
  pageUrl: URL;
  tournamentId: string;
  rules?: Partial<BoardRules> & { openingRule?: OpeningRule };
  hasRoster: boolean;
  /** The text that might be an entry code. It can come from a link that anyone has written. */
  code: string;
  needsSignupCode: boolean;
  isWindows: boolean;
}

export const exampleBot = "import tictactoe\ntictactoe.run(lambda turn: turn.board.legal_moves()[0])";

const isEntryCode = (text: string): boolean => /^[\da-z]{4}(-?[\da-z]{4}){3}$/i.test(text);

/** Returns a URL as one word, in a form that every shell leaves alone. The brackets of an IPv6 address need quotes. */
function shellWord({ origin, pathname }: URL): string {
  const encode = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const word = `${origin}${pathname}`.replace(/[^\w./:~%[\]-]/g, encode);
  return /[[\]]/.test(word) ? `"${word}"` : word;
}

export function installLines({ pageUrl, isWindows }: Setup): string {
  const archive = shellWord(new URL("sdk/python.zip", pageUrl));
  const lines = isWindows
    ? ["py -m venv .venv", ".venv\\Scripts\\activate", `python -m pip install ${archive}`]
    : ["python3 -m venv .venv", ". .venv/bin/activate", `python3 -m pip install ${archive}`];
  return lines.join("\n");
}

const python = (isWindows: boolean): string => (isWindows ? "python" : "python3");

export const referenceLine = ({ isWindows }: Setup): string => `${python(isWindows)} -m pydoc tictactoe`;

/** Returns the line that plays the bot against the computer, on the tournament's board. */
export function testLine({ pageUrl, rules = {}, needsSignupCode, isWindows }: Setup): string {
  // The package would read the last part of a path as a game's ID, so the address has no path.
  const server = shellWord(new URL("/", pageUrl)).replace(/\/("?)$/, "$1");
  const words = [python(isWindows), "bot.py", server, "--computer easy --games 4"];
  words.push(`--size ${rules.size} --win ${rules.winLength}`);
  if (rules.variant) words.push("--variant", variantNames[rules.variant]);
  if (rules.openingRule === OpeningRule.SWAP2) words.push("--opening", "swap2");
  if (needsSignupCode) words.push("--signup-code", "SIGNUP-CODE");
  return words.join(" ");
}

export function runLine({ pageUrl, tournamentId, hasRoster, code, needsSignupCode, isWindows }: Setup): string {
  const words = [python(isWindows), "bot.py", "--tournament", shellWord(new URL(tournamentId, pageUrl))];
  if (hasRoster) words.push("--code", isEntryCode(code) ? code : "YOUR-CODE");
  else words.push("--name", '"Your name"');
  if (needsSignupCode) words.push("--signup-code", "SIGNUP-CODE");
  return words.join(" ");
}

/** Tells the user which parts of `runLine` they must fill in. */
export function describePlaceholders({ hasRoster, code, needsSignupCode }: Setup): string {
  const sentences = [];
  if (!hasRoster) sentences.push("Replace “Your name” with the name that everyone will see.");
  else if (isEntryCode(code)) sentences.push("This line has your entry code, so keep it to yourself.");
  else sentences.push("Replace YOUR-CODE with your entry code from the organizer.");
  if (needsSignupCode) sentences.push("Replace SIGNUP-CODE with this server's signup code.");
  return sentences.join(" ");
}
