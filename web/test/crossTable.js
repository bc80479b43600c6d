import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import {
  PairingKind,
  PairingSchema,
  TournamentFormat,
  TournamentSchema,
  TournamentStatus,
} from "../src/gen/tictactoe/v1/tournament_pb";
import { describeHiddenGames, maxLiveGames } from "../src/tournament/boardCount";
import { byEntrant, resultsVersion, rowOf } from "../src/tournament/results";
import { plain } from "./support/games";

/** Returns a running tournament whose entrants have the ids "1", "2" and so on. */
const tournament = (names, settings) =>
  create(TournamentSchema, {
    status: TournamentStatus.RUNNING,
    settings: { gamesPerPairing: 2, concurrency: 1, ...settings },
    standings: names.map((name, index) => ({ player: { id: `${index + 1}`, name } })),
  });

const pairing = (round, entrants, fields) =>
  create(PairingSchema, { round, kind: PairingKind.GAMES, entrants, ...fields });

const side = (playerId, points, forfeited = false) => ({ playerId, points, forfeited });

function row(t, playerId, pairings) {
  const { cells, total } = rowOf(t, playerId, byEntrant(pairings).get(playerId));
  return { total, cells: [...cells].map(([column, c]) => [column, c.points, c.symbols.join(""), plain(c.label)]) };
}

test("a Swiss row marks every kind of round, and its total is the sum of its cells", () => {
  const t = tournament(["Ada", "Bo", "Cy", "Di"], { format: TournamentFormat.SWISS });
  const pairings = [
    pairing(1, [side("2", 0, true), side("1", 2)], { forfeitedGameCount: 2 }),
    pairing(2, [side("1", 0.5), side("3", 0.5)], { scoredGameCount: 1, unscoredGameCount: 1, rulingCount: 1 }),
    pairing(5, [side("1", 0), side("4", 0)], { liveGameCount: 1 }),
    pairing(3, [side("1", 2)], { kind: PairingKind.BYE }),
    pairing(4, [side("1", 0)], { kind: PairingKind.MISSED }),
  ];
  const ruled = "1 game decided by the organizer's ruling, 1 game voided or canceled";
  assert.deepEqual(row(t, "1", pairings), {
    total: 4.5,
    cells: [
      [1, 2, "+F", "2 points from 2 games against Bo, 2 games forfeited by the opponent"],
      [2, 0.5, "*V", `0.5 points from 2 games against Cy, ${ruled}`],
      [5, undefined, "…", "No result against Di, 1 game in progress"],
      [3, 2, "B", "2 points in round 3: bye"],
      [4, 0, "M", "0 points in round 4: missed round"],
    ],
  });
  assert.deepEqual(row(t, "2", pairings).cells, [[1, 0, "−F", "0 points from 2 games against Ada, 2 games forfeited"]]);
});

test("a round robin's row keeps entrants with the same name apart, and marks games that were not played", () => {
  const t = tournament(["Ada", "Sam", "Sam"]);
  const pairings = [
    pairing(1, [side("1", 1), side("3", 0)], { scoredGameCount: 1 }),
    pairing(2, [side("2", 0), side("1", 0)]),
  ];
  assert.deepEqual(row(t, "1", pairings).cells, [
    [3, 1, "N", "1 point from 1 game against Sam, 1 game not played yet"],
    [2, undefined, "N", "No result against Sam, 2 games not played yet"],
  ]);
  t.status = TournamentStatus.FINISHED;
  assert.deepEqual(row(t, "2", pairings).cells, [[1, undefined, "N", "No result against Ada, 2 games not played"]]);
});

test("a ruling makes the cross-table refresh, but an entrant who connects does not", () => {
  const t = tournament(["Ada", "Bo"]);
  const before = resultsVersion(t);
  t.standings[0].present = true;
  assert.equal(resultsVersion(t), before);
  t.standings[0].rulingCount = 1;
  assert.notEqual(resultsVersion(t), before);
});

test("the boards have room for every possible game, and say how many games they leave out", () => {
  const names = ["a", "b", "c", "d", "e"];
  assert.equal(maxLiveGames(tournament(names)), 2);
  assert.equal(maxLiveGames(tournament(names, { concurrency: 200 })), 20);
  assert.equal(maxLiveGames(tournament(names, { concurrency: 200, format: TournamentFormat.SWISS })), 4);

  const t = tournament([...names, ...names]);
  for (const [index, standing] of t.standings.entries()) standing.gameId = index < 8 ? `game ${index % 4}` : "";
  assert.equal(describeHiddenGames(t, 4, 4), "");
  assert.equal(describeHiddenGames(t, 2, 3), "Showing 2 of 4 games");
  t.settings.concurrency = 2;
  assert.equal(describeHiddenGames(t, 4, 5), "Showing 4 of at least 5 games");
});
