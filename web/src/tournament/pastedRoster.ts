// Reads the list of names that an organizer pastes into the form for creating a tournament.

const fence = /^(```|~~~)/;
const listMarker = /^([-*•]|\d{1,3}[.)]) /;
const heading = /^((full|first|student|player) )?(names?|students?|players?|entrants?|roster):?$/i;
/** Matches a cell that a spreadsheet has put in quotes, with each quote inside it doubled. */
const quotedCell = /^"((?:[^"]|"")*)"$/;
/** The server's limit, in Unicode code points. */
const maxNameLength = 32;
const emailAddress = /\S@[\p{L}\p{N}.-]+\.\p{L}{2,}/u;
/** Matches a line from a spreadsheet in which one column looks like a student number. */
const idColumn = /[\t,;][^\t,;]*\d{3}|\d{3}[^\t,;]*[\t,;]/;

const unquote = (line: string): string => quotedCell.exec(line)?.[1]?.replaceAll('""', '"').trim() ?? line;

/** Returns the names in `text`. Names are public, so it throws an error if a line seems to contain private data. */
export function namesIn(text: string): string[] {
  const lines = text.split("\n").map((line) => unquote(line.trim()));
  for (const [index, line] of lines.entries()) {
    if (emailAddress.test(line) || idColumn.test(line)) {
      throw new Error(
        `Line ${index + 1} of the roster contains an email address or an ID, and names are public. ` +
          "Paste only the names, or use the command “tictactoe tournament new --roster”, which keeps IDs private",
      );
    }
  }
  const names = lines.filter((line) => line && !fence.test(line)).map((line) => line.replace(/\s+/g, " "));
  if (names.length > 1 && heading.test(names[0] ?? "")) names.shift();
  const isList = names.every((name) => listMarker.test(name));
  return names.map((name) => checkLength(isList ? name.replace(listMarker, "") : name));
}

function checkLength(name: string): string {
  const characters = [...name.normalize()];
  if (characters.length <= maxNameLength) return name;
  const quoted = characters.length > 2 * maxNameLength ? `${characters.slice(0, 2 * maxNameLength).join("")}…` : name;
  throw new Error(
    `The roster's line “${quoted}” is too long for a name, which has at most ${maxNameLength} characters. ` +
      "Put each name on its own line",
  );
}
