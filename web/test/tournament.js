import assert from "node:assert/strict";
import { test } from "node:test";
import { GameStatus } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { keyOf, meetingsIn } from "../src/tournament/results";
import { toCSV } from "../src/tournament/sheet";

test("a cross-table follows a place that has changed hands, and counts only results", () => {
  const [ada, adaAgain, gone] = [
    { id: "1", name: "Ada" },
    { id: "2", name: "Ada" },
    { id: "3", name: "" },
  ];
  const games = [
    { x: ada, o: gone, status: GameStatus.X_WON },
    { x: gone, o: adaAgain, status: GameStatus.DRAW },
    { x: adaAgain, o: gone, status: GameStatus.CANCELLED },
    { x: gone, o: adaAgain, status: GameStatus.IN_PROGRESS },
  ];
  const meetings = meetingsIn(games.map((game) => ({ game, round: 2 })));
  assert.deepEqual(meetings.get(keyOf(adaAgain)).get(keyOf(gone)), {
    opponent: keyOf(gone),
    round: 2,
    games,
    points: 1.5,
    decided: 2,
  });
  assert.equal(meetings.get(keyOf(gone)).get(keyOf(ada)).points, 0.5);
});

test("a name stays text in a spreadsheet", () => {
  const row = ["=1+1", 'L, "Ada"', "a;@b", "0000-1111-2222-3333", -1.5, undefined];
  assert.equal(toCSV([row]), `'=1+1,"L, ""Ada""",a;'@b,0000-1111-2222-3333,-1.5,\n`);
});
