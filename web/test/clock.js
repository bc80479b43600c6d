import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { displayedTime, formatTime, isTimed, timeLeft, timeLeftAfter } from "../src/game/clock";
import { GameSchema, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";

const seconds = (n) => ({ seconds: BigInt(n) });
const game = (fields) =>
  create(GameSchema, {
    rules: { clock: { initial: seconds(60), increment: seconds(2) } },
    turn: Mark.O,
    clockRunning: true,
    openingMoveCount: 1,
    xTimeLeft: seconds(50),
    oTimeLeft: seconds(20),
    updateTime: timestampFromMs(1000),
    deadline: timestampFromMs(21_000),
    ...fields,
  });

test("only the clock of the side to move runs, and not while stopped or during an outage", () => {
  assert.equal(timeLeft(game(), Mark.X, 6000), 50_000);
  assert.equal(timeLeft(game(), Mark.O, 6000), 15_000);
  assert.equal(timeLeft(game({ clockRunning: false }), Mark.O, 6000), 20_000);
  assert.equal(timeLeft(game(), Mark.O, 6000, 24_000), 18_000);
  assert.equal(timeLeft(game(), Mark.O, 99_000), 0);
});

test("a review shows the clock times after each move", () => {
  const timesMs = [0, 9000, 9000, 5000, 7000, 1000];
  assert.equal(timeLeftAfter(game(), Mark.O, timesMs.slice(0, 3)), 60_000);
  assert.equal(timeLeftAfter(game(), Mark.O, timesMs), 58_000);
  assert.equal(timeLeftAfter(game(), Mark.X, timesMs), 55_000);
});

test("a clock shows tenths of a second under ten seconds", () => {
  const shown = [0, 9999, 10_000, 600_000, 3_723_000, 183_600_000].map(formatTime);
  assert.deepEqual(shown, ["0:00.0", "0:09.9", "0:10", "10:00", "1:02:03", "2d 3h"]);
});

test("the clocks stop during an outage, and never show a time before the snapshot's", () => {
  assert.equal(timeLeft(game(), Mark.O, displayedTime(game(), 99_000, 6000)), 15_000);
  assert.equal(displayedTime(game(), 99_000, 500), 1000);
  assert.equal(displayedTime(game(), 99_000), 99_000);
});

test("a game is timed if its clock or its move timeout is under a day", () => {
  const week = seconds(7 * 86_400);
  const rules = [
    { moveTimeout: week },
    { moveTimeout: seconds(60) },
    { moveTimeout: week, clock: { initial: seconds(20) } },
    { moveTimeout: week, clock: { initial: week } },
  ];
  assert.deepEqual(
    rules.map((rules) => isTimed(game({ rules }))),
    [false, true, true, false],
  );
});
