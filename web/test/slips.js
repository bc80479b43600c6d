import assert from "node:assert/strict";
import { test } from "node:test";
import { slipsOf } from "../src/game/slips";
import { GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";

const game = { rows: Array(15).fill(""), status: GameStatus.X_WON, openingMoveCount: 0 };
const moves = [0, 1, 2, 3].map((col) => ({ row: 0, col, mark: col % 2 ? Mark.O : Mark.X }));

/** Returns the remarks on a game with some shares for X. Only a share of 1 is proved, and the best move is always h8. */
function remarks(...shares) {
  const proved = (xShare) => (xShare === 1 ? GameStatus.X_WON : GameStatus.IN_PROGRESS);
  const analyses = shares.map((xShare) => ({ xShare, proved: proved(xShare), bestMove: { row: 7, col: 7 } }));
  return slipsOf(game, moves, analyses).map(({ text, decisive }) => (decisive ? `! ${text}` : text));
}

test("the move that lost is the grave one, and an estimate is not called a proof", () => {
  assert.deepEqual(remarks(0.5, 0.5, 0.9, 0.9, 1), [
    "! a2 seems to have lost the game: h8 looks better.",
    "a4 allowed a forced win: h8 looks better.",
  ]);
});

test("after a slow decline it is the one after which the loss is proved", () => {
  assert.deepEqual(remarks(0.6, 0.7, 0.8, 0.9, 1), ["! a4 allowed a forced win: h8 looks better."]);
});
