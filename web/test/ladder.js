import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { EndReason, GameSchema, GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { EarlyFinish, TournamentFormat, TournamentStatus } from "../src/gen/tictactoe/v1/tournament_pb";
import { describeReason, describeResult, sideOf } from "../src/ladder/gameRow";
import { describeChart, scaleOf, spreadLabels, startingPoint } from "../src/ladder/ratingScale";
import {
  describeLadderProgress,
  describeNext,
  describeOwnState,
  describePairingLimit,
  describeState,
  formatRating,
} from "../src/ladder/words";
import { tournament } from "./support/tournaments";

const ladder = (fields) => tournament({ settings: { format: TournamentFormat.LADDER }, round: 1, ...fields });

test("a rating is a whole number, and is marked if it is provisional", () => {
  assert.equal(formatRating({ rating: 1649.5 }), "1650");
  assert.equal(formatRating({ rating: 1500, provisional: true }), "1500?");
});

test("the status line has no total number of games", () => {
  const counts = { gameCount: 1239, finishedGameCount: 1234 };
  for (const [fields, want] of [
    [{}, "1,234 games played, 5 in progress"],
    [{ earlyFinish: EarlyFinish.BY_ORGANIZER }, "Finishing · Waiting for the games in progress"],
    [{ status: TournamentStatus.FINISHED }, "Finished after 1,234 games"],
    [{ status: TournamentStatus.CANCELLED }, "Canceled after 1,234 games"],
  ]) {
    assert.equal(describeLadderProgress(ladder({ ...counts, ...fields })), want);
  }
});

test("an entrant has exactly one state", () => {
  for (const [standing, want] of [
    [{ gameId: "g", paused: true }, "playing"],
    [{ present: true }, "ready"],
    [{ present: true, paused: true }, "paused"],
    [{ paused: true, pausedForTimeouts: true }, "paused after 3 timeouts"],
    [{}, "offline"],
    [{ withdrawn: true, present: true }, "left"],
    [{ withdrawn: true, removed: true }, "removed"],
  ]) {
    assert.equal(describeState(ladder(), standing), want);
  }
});

test("the viewer's own row agrees with their control", () => {
  assert.equal(describeOwnState(ladder(), {}, false), "paused");
  assert.equal(describeOwnState(ladder(), {}, true), "ready");
  assert.equal(describeOwnState(ladder(), { present: true }, false), "ready");
  assert.equal(describeOwnState(ladder(), { withdrawn: true }, false), "left");
});

test("an entrant whose move is due is not told that they are waiting for an opponent", () => {
  const next = (hasDueGame) => describeNext(ladder(), { present: true }, { isReady: true, hasDueGame });
  assert.match(next(false), /^Waiting for an opponent/);
  assert.equal(next(true), "Your next game has started, and it is your move.");
});

test("the pairing limit states the ladder's interval", () => {
  for (const [seconds, want] of [
    [60n, "1 minute"],
    [90n, "90 seconds"],
    [7200n, "2 hours"],
  ]) {
    assert.equal(
      describePairingLimit({ settings: { pairingInterval: { seconds } } }),
      `Each entrant is paired at most once every ${want}, and can save up ten pairings while away.`,
    );
  }
});

test("an entrant's side is found even in a game from before their entry moved", () => {
  const t = ladder({ standing: { previousPlayerId: "ada-2" } });
  const ada = t.standings[1];
  for (const [own, other] of [
    [ada.player, { id: "bo", name: "Ada" }],
    [{ id: "ada-2" }, { id: "bo-1" }],
    [
      { id: "ada-1", name: "Ada" },
      { id: "bo-1", name: "Bo" },
    ],
    [{ id: "ada-1" }, { id: "bo" }],
  ]) {
    assert.equal(sideOf(t, ada, { x: own, o: other }), Mark.X);
    assert.equal(sideOf(t, ada, { x: other, o: own }), Mark.O);
  }
});

test("a result is described from the entrant's side", () => {
  for (const [status, endReason, want] of [
    [GameStatus.X_WON, EndReason.LINE, "Lost in 7 moves"],
    [GameStatus.O_WON, EndReason.TIMEOUT, "Won on time"],
    [GameStatus.X_WON, EndReason.PROGRAM_FAILED, "Lost because the program failed"],
    [GameStatus.O_WON, EndReason.PROGRAM_FAILED, "Won because the opponent's program failed"],
    [GameStatus.X_WON, EndReason.ILLEGAL_MOVE, "Lost by making an illegal move"],
    [GameStatus.O_WON, EndReason.ILLEGAL_MOVE, "Won because the opponent made an illegal move"],
    [GameStatus.X_WON, EndReason.WITHDRAWAL, "Lost by leaving or being removed"],
    [GameStatus.O_WON, EndReason.WITHDRAWAL, "Won because the opponent left or was removed"],
    [GameStatus.DRAW, EndReason.BOARD_FULL, "Draw with no moves left"],
    [GameStatus.CANCELLED, EndReason.CALLED_OFF, "Canceled"],
    [GameStatus.IN_PROGRESS, EndReason.UNSPECIFIED, "In progress"],
  ]) {
    const game = create(GameSchema, { status, endReason, moveCount: 7 });
    assert.equal(`${describeResult(game, Mark.O)} ${describeReason(game, Mark.O)}`.trim(), want);
  }
});

test("the chart's axes have round ticks that cover the ratings, the milestones and the latest uncertainty", () => {
  const points = [startingPoint, { gameCount: 130, rating: 1710, ratingDeviation: 60 }];
  const milestones = [{ name: "Easy", rating: 1240 }];
  const { xTicks, yTicks, x, y } = scaleOf(points, milestones);
  assert.deepEqual(xTicks, [0, 50, 100]);
  assert.deepEqual(yTicks, [1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900]);
  assert.deepEqual([x(0), x(130), y(1900), y(1200)], [0, 100, 0, 100]);
  assert.match(describeChart(points, milestones), /130 games, the rating is 1710, plus or minus 120.*Easy.* 1240/);
});

test("the chart of an entrant with no games has whole ticks", () => {
  assert.deepEqual(scaleOf([startingPoint], []).xTicks, [0, 1]);
});

test("the labels of close milestones do not overlap or leave the chart", () => {
  assert.deepEqual(spreadLabels([10, 10, 12, 60], 7), [10, 17, 24, 60]);
  assert.deepEqual(spreadLabels([98, 99], 7), [93, 100]);
});
