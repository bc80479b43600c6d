import assert from "node:assert/strict";
import { test } from "node:test";
import { namesIn } from "../src/tournament/pastedRoster";

test("a list gives the same names however it was pasted", () => {
  for (const text of [
    "Ada King\nTeam 100",
    "\r\n Ada\tKing \r\n\r\nTeam\u00a0100\t\r\n",
    "```text\nAda King\nTeam 100\n```",
    "- Ada King\n- Team 100",
    "1. Ada King\n2. Team 100",
  ]) {
    assert.deepEqual(namesIn(text), ["Ada King", "Team 100"], text);
  }
  assert.deepEqual(namesIn("1. FC Ada\nKing, Ada"), ["1. FC Ada", "King, Ada"]);
  assert.deepEqual(namesIn(""), []);
});

test("a line with an email address or a student number is rejected", () => {
  for (const line of ["ada@school.example", "Ada <ada@school.example>", "Ada\t20417", "s20417,Ada", "Ada;00417;A"]) {
    assert.throws(() => namesIn(`Bo\n\n${line}`), /^Error: Line 3 of the roster/, line);
  }
});

test("a spreadsheet's heading and quotes are removed", () => {
  assert.deepEqual(namesIn('"Name"\n"King, Ada"\n"Bo ""B"" Chan"'), ["King, Ada", 'Bo "B" Chan']);
  assert.deepEqual(namesIn("Students:\n- Ada\n- Name"), ["Ada", "Name"]);
  assert.deepEqual(namesIn('Player 1\n"Bo" or "B"'), ["Player 1", '"Bo" or "B"']);
});

test("a line that is too long for a name is quoted in the error", () => {
  const line = "Ann Lee, Bo Chan, Cat Diaz, Dan Eze";
  assert.throws(() => namesIn(`Ada\n${line}`), new RegExp(`“${line}” is too long.*Put each name on its own line$`));
  assert.equal(namesIn(`- ${"e\u0301😀".repeat(16)}`).length, 1);
});
