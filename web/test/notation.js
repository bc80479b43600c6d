import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseNotation, parseSpots, spotName } from "../src/game/notation";

test("each notation reads and writes its own names", () => {
  const spots = [
    { row: 1, col: 4 },
    { row: 29, col: 27 },
  ];
  for (const [chosen, names] of Object.entries({ default: ["b5", "ad28"], gomoku: ["e29", "ab1"] })) {
    chooseNotation(chosen);
    assert.deepEqual(
      spots.map((spot) => spotName(spot, 30)),
      names,
    );
    assert.deepEqual(parseSpots(names.join(""), 30), spots);
    assert.deepEqual(parseSpots(`1. ${names[0].toUpperCase()}, 2. ${names[1]} `, 30), spots);
    assert.throws(() => parseSpots("a31", 30), /a31 is off the board/);
    assert.throws(() => parseSpots("a1 7,7", 30), /“7” is not a cell/);
  }
});
