import assert from "node:assert/strict";
import { test } from "node:test";
import { EarlyFinish, TournamentFormat, TournamentStatus } from "../src/gen/tictactoe/v1/tournament_pb";
import { startWarnings } from "../src/tournament/startWarnings";
import { describeFormat, describeProgress } from "../src/tournament/words";
import { plain } from "./support/games";
import { roundRobin, tournament } from "./support/tournaments";

const { OPEN, FINISHED, CANCELLED } = TournamentStatus;
const progress = (fields) => describeProgress(tournament({ finishedGameCount: 15, gameCount: 20, ...fields }));

test("the status line does not count forfeits as games played", () => {
  assert.equal(progress({}), "Round 2 · 15 of 20 games played");
  assert.equal(progress({ settings: roundRobin, forfeitedGameCount: 7 }), "8 of 20 games played, 7 forfeited");
  assert.equal(progress({ status: FINISHED, forfeitedGameCount: 7 }), "Finished after 8 games and 7 forfeits");
  assert.equal(progress({ status: CANCELLED, forfeitedGameCount: 1 }), "Canceled after 14 of 20 games and 1 forfeit");
});

test("the status line says why a tournament is waiting, or has finished early", () => {
  const { BY_ORGANIZER, NO_VALID_PAIRING, TOO_FEW_ENTRANTS } = EarlyFinish;
  const finished = (earlyFinish) => progress({ status: FINISHED, earlyFinish });
  assert.equal(progress({ waitingForPaused: true }), "Round 2 · 15 of 20 games played · Waiting for paused entrants");
  assert.equal(progress({ earlyFinish: BY_ORGANIZER }), "Finishing early · Waiting for the games in progress");
  assert.equal(finished(BY_ORGANIZER), "Finished early after 15 games: the organizer ended it");
  assert.match(finished(NO_VALID_PAIRING), /: another round would repeat a pairing or bye$/);
  assert.match(finished(TOO_FEW_ENTRANTS), /: fewer than two entrants were left$/);
});

test("a Swiss tournament has no number of rounds until the default is known", () => {
  assert.equal(describeFormat(tournament({ status: OPEN, settings: { rounds: 0 } })), "Swiss");
  assert.equal(describeFormat(tournament()), "3-round Swiss");
});

test("the first entrant of a gauntlet cannot join late", () => {
  const roster = [{ name: "Ada" }, { name: "Bo" }];
  const warnings = startWarnings(tournament({ status: OPEN, roster, settings: { format: TournamentFormat.GAUNTLET } }));
  assert.deepEqual(
    warnings.map(plain).filter((line) => line.startsWith("Not joined")),
    ["Not joined (the gauntlet cannot start without them): Ada.", "Not joined (they can still join late): Bo."],
  );
});

test("the warnings before a start give external ids, and leave out paused entrants", () => {
  const roster = [
    { name: "Ada", playerId: "ada", externalId: "s1" },
    { name: "Bo", playerId: "bo", externalId: "s2" },
    { name: "Bo", externalId: "s3" },
  ];
  const warnings = startWarnings(tournament({ status: OPEN, roster, standing: { paused: true } }));
  assert.deepEqual(warnings.map(plain), [
    "Not connected (their time will run unless you pause them first): Bo (s2).",
    "Not joined (they can still join late): Bo (s3).",
  ]);
});
