import assert from "node:assert/strict";
import { test } from "node:test";
import { EarlyFinish, SprtDecision, TournamentFormat, TournamentStatus } from "../src/gen/tictactoe/v1/tournament_pb";
import { asText } from "../src/lib/phrase";
import { maxLiveGames } from "../src/tournament/boardCount";
import { scaleOf } from "../src/tournament/llrScale";
import { describeJoining, describeSituation } from "../src/tournament/situation";
import { describeCaveats, formatLLR, stateOf, verdicts } from "../src/tournament/sprtWords";
import { describeProgress } from "../src/tournament/words";
import { plain } from "./support/games";
import { roundRobin, tournament } from "./support/tournaments";

const { FINISHED, CANCELLED } = TournamentStatus;

function sprt({ comparison, ...fields }) {
  return tournament({
    settings: { ...roundRobin, gamesPerPairing: 2000, sprt: { elo0: -5, elo1: 0 } },
    finishedGameCount: 12,
    gameCount: 2000,
    comparisons: [{ playerId: "ada", opponentId: "bo", ...comparison }],
    ...fields,
  });
}

test("each state of an SPRT has a status line and a headline", () => {
  for (const [fields, progress, headline] of [
    [{}, "12 games played", "No decision yet"],
    [
      { earlyFinish: EarlyFinish.BY_SPRT, comparison: { decision: SprtDecision.H1 } },
      "The SPRT has decided · Waiting for the games in progress",
      "H1 accepted: Ada passed the test",
    ],
    [
      { status: FINISHED, comparison: { decision: SprtDecision.H0 } },
      "Finished after 12 games: the SPRT accepted H0",
      "H0 accepted: Ada did not pass the test",
    ],
    [
      { status: FINISHED },
      "Finished after 12 games: the SPRT reached no decision",
      "No decision: the test reached its limit of 2,000 games",
    ],
    [
      { status: FINISHED, earlyFinish: EarlyFinish.BY_ORGANIZER },
      "Finished early after 12 games: the organizer ended it",
      "No decision: the organizer ended the test",
    ],
    [{ status: CANCELLED }, "Canceled after 12 games", "No decision: the test was canceled"],
  ]) {
    const t = sprt(fields);
    const [comparison] = t.comparisons;
    assert.equal(describeProgress(t), progress);
    assert.equal(plain(asText(verdicts(t, t.settings.sprt, comparison)[stateOf(t, comparison)].headline)), headline);
  }
});

test("a listed SPRT, which has no comparison, is not called undecided", () => {
  assert.equal(describeProgress(sprt({ status: FINISHED, comparisons: [] })), "Finished after 12 games");
});

test("games beside the deciding pair are mentioned, but forfeits are not", () => {
  const t = sprt({
    status: FINISHED,
    standing: { wins: 20, draws: 1, forfeitWins: 8 },
    comparison: { wins: 10, elo: 90, decision: SprtDecision.H1 },
  });
  assert.match(describeCaveats(t, t.comparisons[0]), /^These estimates are biased.* include 3 games that the test/);
});

test("the chart has room for an LLR beyond its bound", () => {
  const llrHistory = [{ pairCount: 215, llr: -5 }];
  const { maxPairs, x, y } = scaleOf({ llrLowerBound: -3, llrUpperBound: 3, llrHistory });
  assert.deepEqual([maxPairs, x(150), y(3), y(-1), y(-5)], [300, 50, 12, 50, 88]);
  assert.deepEqual([formatLLR(-0.001), formatLLR(-2.944)], ["0.00", "−2.94"]);
});

test("in a gauntlet, only the first entrant plays everyone", () => {
  const gauntlet = (fields) =>
    tournament({
      settings: { format: TournamentFormat.GAUNTLET, concurrency: 3 },
      comparisons: [{ playerId: "ada", opponentId: "bo" }],
      ...fields,
    });
  assert.match(plain(describeSituation(gauntlet(), "bo")), /^You will play Ada\./);
  assert.match(plain(describeJoining(gauntlet())), /A new entrant still plays Ada\.$/);
  assert.match(describeSituation(gauntlet({ status: FINISHED }), "ada"), /with a score of 75\.0%\.$/);
  assert.equal(maxLiveGames(gauntlet({ standings: [{}, {}, {}, {}, {}, {}] })), 3);
});
