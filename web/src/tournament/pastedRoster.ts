// Reads the list of names that an organizer pastes into the form for creating a tournament.

const fence = /^(```|~~~)/;
const listMarker = /^([-*•]|\d{1,3}[.)]) /;
const emailAddress = /\S@[\p{L}\p{N}.-]+\.\p{L}{2,}/u;
/** Matches a line from a spreadsheet in which one column looks like a student number. */
const idColumn = /[\t,;][^\t,;]*\d{3}|\d{3}[^\t,;]*[\t,;]/;

/** Returns the names in `text`. Names are public, so it throws an error if a line seems to contain private data. */
export function namesIn(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  for (const [index, line] of lines.entries()) {
    if (emailAddress.test(line) || idColumn.test(line)) {
      throw new Error(
        `Line ${index + 1} of the roster contains an email address or an ID, and names are public. ` +
          "Paste only the names, or use the command “tictactoe tournament new --roster”, which keeps IDs private",
      );
    }
  }
  const names = lines.filter((line) => line && !fence.test(line)).map((line) => line.replace(/\s+/g, " "));
  return names.every((name) => listMarker.test(name)) ? names.map((name) => name.replace(listMarker, "")) : names;
}
