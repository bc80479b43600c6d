import assert from "node:assert/strict";
import { test } from "node:test";
import { OpeningRule, Variant } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { defaults, gameSettingsOf, tournamentGomoku } from "../src/setup/choices";

const settingsOf = (choices, from) => gameSettingsOf({ ...defaults, ...choices }, true, from);
const clock = (initial, increment) => ({ initial: { seconds: initial }, increment: { seconds: increment } });

test("tournament gomoku is 15×15, exactly five and Swap2 with a clock, whatever was chosen for another board", () => {
  const earlier = { variant: Variant.RENJU, openingKind: "fair", opening: "h8" };
  assert.deepEqual(settingsOf({ ...earlier, board: tournamentGomoku }), {
    rules: {
      size: 15,
      winLength: 5,
      variant: Variant.EXACT,
      clock: clock(600n, 5n),
      fairOpening: false,
      openingRule: OpeningRule.SWAP2,
      strict: false,
    },
    opening: [],
  });
});

test("tournament gomoku keeps a clock that the user has chosen", () => {
  assert.deepEqual(settingsOf({ board: tournamentGomoku, clock: "3 2" }).rules.clock, clock(180n, 2n));
  assert.deepEqual(settingsOf({ board: tournamentGomoku, clock: "" }).rules.clock, clock(1800n, 10n));
});

test("Swap2 applies only from four in a row, and replaces the opening moves", () => {
  for (const [winLength, openingRule, moveCount] of [
    ["3", OpeningRule.UNSPECIFIED, 1],
    ["4", OpeningRule.SWAP2, 0],
    ["6", OpeningRule.SWAP2, 0],
  ]) {
    const { rules, opening } = settingsOf({ board: "", size: "7", winLength, openingKind: "swap2", opening: "b2" });
    assert.deepEqual([rules.openingRule, opening.length], [openingRule, moveCount], `${winLength} in a row`);
  }
});

test("a game that starts from a position has no Swap2", () => {
  const from = { size: 15, winLength: 5, variant: Variant.EXACT, opening: [{ row: 7, col: 7 }] };
  for (const choices of [{ board: tournamentGomoku }, { board: "15 5", openingKind: "swap2" }]) {
    const { rules, opening } = settingsOf(choices, from);
    assert.deepEqual([rules.openingRule, opening], [OpeningRule.UNSPECIFIED, from.opening]);
  }
});
