import assert from "node:assert/strict";
import { test } from "node:test";
import { GameStatus } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { keyOf, pairingsIn } from "../src/tournament/results";

test("the cross-table tracks an entry that moved to another player, and counts only games with a result", () => {
  const [ada, adaAgain, deleted] = [
    { id: "1", name: "Ada" },
    { id: "2", name: "Ada" },
    { id: "3", name: "" },
  ];
  const games = [
    { x: ada, o: deleted, status: GameStatus.X_WON },
    { x: deleted, o: adaAgain, status: GameStatus.DRAW },
    { x: adaAgain, o: deleted, status: GameStatus.CANCELLED },
    { x: deleted, o: adaAgain, status: GameStatus.IN_PROGRESS },
  ];
  const pairings = pairingsIn(games.map((game) => ({ game, round: 2 })));
  assert.deepEqual(pairings.get(keyOf(adaAgain)).get(keyOf(deleted)), {
    opponent: keyOf(deleted),
    round: 2,
    games,
    points: 1.5,
    resultCount: 2,
  });
  assert.equal(pairings.get(keyOf(deleted)).get(keyOf(ada)).points, 0.5);
});
