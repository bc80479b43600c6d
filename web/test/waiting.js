import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { PairingKind, PairingSchema, TournamentStatus } from "../src/gen/tictactoe/v1/tournament_pb";
import { rowOf } from "../src/tournament/results";
import { describeJoining, describeSituation, mayPause } from "../src/tournament/situation";
import { describeProgress, endWarnings, formatPoints } from "../src/tournament/words";
import { plain } from "./support/games";
import { roundRobin, tournament } from "./support/tournaments";

const againstBo = (round, scoredGameCount) =>
  create(PairingSchema, { round, scoredGameCount, entrants: [{ playerId: "ada" }, { playerId: "bo" }] });
const bye = { hasOpponent: false, hasBye: true };

test("an entrant of a round robin is warned of a game that a pause holds up", () => {
  function situation(paused, pairing, fields) {
    const settings = { ...roundRobin, manualRounds: true };
    const t = tournament({ settings, standing: { hasOpponent: false }, ...fields });
    t.standings[0].paused = paused;
    return describeSituation(t, "ada", [pairing]);
  }
  const held = "Your game against a paused entrant will open here after they resume.";
  assert.equal(situation(true, againstBo(1, 1)), held);
  assert.equal(situation(true, againstBo(3, 0), { waitingForPaused: true }), held);
  assert.equal(
    situation(true, againstBo(2, 0), { nextRound: 3 }),
    `Waiting for the organizer to start round 3. ${held}`,
  );
  assert.equal(situation(false, againstBo(1, 0)), "You have a delayed game, which can open at any time.");
  assert.equal(situation(true, againstBo(1, 2)), "You have no opponent in round 2.");
  assert.equal(situation(false, againstBo(3, 0)), "You have no opponent in round 2.");
});

test("the status line names the paused entrants if they are few", () => {
  function awaited(...names) {
    const standings = names.map((name) => ({ player: { id: name, name }, paused: true, withdrawn: name === "Gone" }));
    return plain(describeProgress(tournament({ waitingForPaused: true, standings }))).split(" · ")[2];
  }
  assert.equal(awaited("Ann", "Gone", "Bo", "Cy"), "Waiting for paused entrants: Ann, Bo, Cy");
  assert.equal(awaited("Ann", "Bo", "Cy", "Di"), "Waiting for paused entrants");
});

test("an entrant of a Swiss tournament is told when their games in the round are over", () => {
  const situation = (fields, ...pairings) => describeSituation(tournament(fields), "ada", pairings);
  assert.match(situation({}, againstBo(1, 2), againstBo(2, 1)), /^If you have another game/);
  assert.match(situation({}, againstBo(2, 2)), /^You have no more games in round 2\. The next round starts after/);
  assert.match(situation({ settings: { manualRounds: true } }, againstBo(2, 2)), /The organizer starts the next round/);
  assert.match(situation({ round: 3 }, againstBo(3, 2)), /^You have no more games\. The tournament finishes/);
});

test("nobody is offered a pause, or promised another round, in the last Swiss round", () => {
  assert.equal(mayPause(tournament({ round: 3 }), "host"), false);
  assert.equal(mayPause(tournament({ status: TournamentStatus.OPEN, round: 0, settings: { rounds: 0 } }), "ada"), true);
  const t = tournament({ round: 3, standing: { paused: true, hasOpponent: false } });
  assert.match(describeSituation(t, "ada"), /^You are paused\..* This is the last round\.$/);
});

test("a bye's points are stated, and so is their reduction", () => {
  const oneGame = tournament({ settings: { gamesPerPairing: 1 }, standing: bye });
  assert.match(describeSituation(oneGame, "ada"), /which scores 1 point\./);

  const t = tournament({ standing: bye });
  assert.match(endWarnings(t).finish, /The bye in round 2 will score no more than another entrant could/);
  assert.match(endWarnings(t).cancel, /the bye in round 2 will score 0/);
  for (const unaffected of [tournament(), tournament({ standing: bye, nextRound: 3 })]) {
    assert.doesNotMatch(JSON.stringify(endWarnings(unaffected)), /bye/);
  }

  const reduced = create(PairingSchema, {
    round: 2,
    kind: PairingKind.BYE,
    entrants: [{ playerId: "ada", points: 1 }],
  });
  const { points, label } = rowOf(t, "ada", [reduced]).cells.get(2);
  assert.deepEqual([points, label], [1, "1 point in round 2: bye, reduced because the round was cut short"]);
});

test("the entry form says what a used code does", () => {
  const moves = /your entry moves to this device, but a game in progress stays where it is\.$/;
  for (const fields of [{}, { round: 3 }, { settings: roundRobin }, { entriesOpen: false }]) {
    assert.match(describeJoining(tournament({ ...fields, hasRoster: true })), moves);
    assert.doesNotMatch(describeJoining(tournament(fields)), /code/);
  }
});

test("points and tiebreaks are written with the same fractions", () => {
  assert.deepEqual([0, 0.25, 11.5, 2.75, 3].map(formatPoints), ["0", "¼", "11½", "2¾", "3"]);
});
