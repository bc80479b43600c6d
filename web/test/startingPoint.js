import assert from "node:assert/strict";
import { test } from "node:test";
import { startingPointAt } from "../src/game/startingPoint";
import { EndReason, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";

const moves = [0, 1, 2, 3, 4].map((col) => ({ row: 0, col, mark: col % 2 ? Mark.O : Mark.X }));
const game = { moveCount: 5, endReason: EndReason.LINE, rules: { size: 7, winLength: 3 } };
const mistake = { number: 2, better: { row: 1, col: 1 } };

/** Returns the number of moves on the board, and the user's side. */
function start(step, mySide, shownMistake) {
  const point = startingPointAt(game, moves, step, mySide, shownMistake);
  return point && [point.opening.length, point.mark];
}

test("the loser and a spectator retry the losing move from the loser's side", () => {
  assert.deepEqual(start(2, Mark.O, mistake), [1, Mark.O]);
  assert.deepEqual(start(2, undefined, mistake), [1, Mark.O]);
  assert.deepEqual(startingPointAt(game, moves, 2, Mark.O, mistake).retry, {
    played: moves[1],
    better: mistake.better,
  });
});

test("the winner plays on from the opponent's mistake", () => {
  assert.deepEqual(start(2, Mark.X, mistake), [2, Mark.X]);
});

test("at any other move, a player keeps their side and a spectator gets the side to move", () => {
  assert.deepEqual(start(3, Mark.X), [3, Mark.X]);
  assert.deepEqual(start(3, undefined), [3, Mark.O]);
});

test("no game starts from the empty board or from a won position", () => {
  assert.deepEqual([start(0, Mark.X), start(5, Mark.X)], [undefined, undefined]);
});
