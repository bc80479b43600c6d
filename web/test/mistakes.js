import assert from "node:assert/strict";
import { test } from "node:test";
import { commentOn, findMistakes } from "../src/game/mistakes";
import { GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";

const game = { rows: Array(15).fill(""), status: GameStatus.X_WON, openingMoveCount: 0 };
const moves = [0, 1, 2, 3].map((col) => ({ row: 0, col, mark: col % 2 ? Mark.O : Mark.X }));

/**
 * Returns the comments on a game, given X's expected score in each position. Only a score of 1 counts as proved, and
 * the best move is always h8.
 */
function comments(...shares) {
  const proved = (xShare) => (xShare === 1 ? GameStatus.X_WON : GameStatus.IN_PROGRESS);
  const analyses = shares.map((xShare) => ({ xShare, proved: proved(xShare), bestMove: { row: 7, col: 7 } }));
  return findMistakes(game, moves, analyses).map(({ text, decisive }) => (decisive ? `! ${text}` : text));
}

test("the serious mistake is decisive, and an estimate is not described as proved", () => {
  assert.deepEqual(comments(0.5, 0.5, 0.9, 0.9, 1), [
    "! a2 seems to be the losing move: h8 looks better.",
    "a4 allowed a forced win: h8 looks better.",
  ]);
});

test("after a gradual decline, the move that leads to a proved loss is decisive", () => {
  assert.deepEqual(comments(0.6, 0.7, 0.8, 0.9, 1), ["! a4 allowed a forced win: h8 looks better."]);
});

test("a finished analysis has a comment for every position", () => {
  const mistakesAt = (...numbers) => numbers.map((number) => ({ number, text: `mistake ${number}` }));
  assert.equal(commentOn([], 3), "The analysis found no mistakes in the moves that were played.");
  assert.equal(commentOn(mistakesAt(2), 2), "mistake 2");
  assert.equal(commentOn(mistakesAt(2), 3), "The analysis found a mistake at move 2.");
  assert.equal(commentOn(mistakesAt(2, 5, 6), 3), "The analysis found mistakes at moves 2, 5 and 6.");
  assert.equal(commentOn(mistakesAt(1, 2, 4, 5, 6), 3), "The analysis found 5 mistakes, marked on the graph.");
});
