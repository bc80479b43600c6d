import assert from "node:assert/strict";
import { test } from "node:test";
import { cellName, chooseNotation, parseCells } from "../src/game/notation";

test("each notation formats and parses cell names", () => {
  const cells = [
    { row: 1, col: 4 },
    { row: 29, col: 27 },
  ];
  for (const [chosen, names] of Object.entries({ default: ["b5", "ad28"], gomoku: ["e29", "ab1"] })) {
    chooseNotation(chosen);
    assert.deepEqual(
      cells.map((cell) => cellName(cell, 30)),
      names,
    );
    assert.deepEqual(parseCells(names.join(""), 30), cells);
    assert.deepEqual(parseCells(`1. ${names[0].toUpperCase()}, 2. ${names[1]} `, 30), cells);
    assert.throws(() => parseCells("a31", 30), /a31 is off the board/);
    assert.throws(() => parseCells("a1 7,7", 30), /“7” is not a cell/);
  }
});
