import assert from "node:assert/strict";
import { test } from "node:test";
import { EarlyFinish, TournamentStatus } from "../src/gen/tictactoe/v1/tournament_pb";
import {
  currentGameId,
  describeJoining,
  describeLeaving,
  describeMovedEntry,
  describeSituation,
  mayPause,
} from "../src/tournament/situation";
import { game, resigned } from "./support/games";
import { roundRobin, tournament } from "./support/tournaments";

const { OPEN, FINISHED, CANCELLED } = TournamentStatus;
const finishing = { earlyFinish: EarlyFinish.BY_ORGANIZER, entriesOpen: false };
const playing = { gameId: "g", gamePlayerId: "ada" };
const unpaired = { hasOpponent: false };
const bye = { hasOpponent: false, hasBye: true };
const moved = "Your entry has moved to another device, because your entry code was used there.";

const situations = [
  ["before the start", { status: OPEN }, "Keep this page open. Each of your games will open automatically."],
  ["in a game", { standing: playing }, "Your game is in progress."],
  ["after leaving", { standing: { withdrawn: true } }, "You have left this tournament."],
  [
    "after a removal",
    { status: FINISHED, standing: { withdrawn: true, removed: true } },
    "The organizer has removed you from this tournament.",
  ],
  [
    "with the bye",
    { standing: bye },
    "You have a bye (no game) in round 2, which scores 2 points. You will be paired from round 3.",
  ],
  [
    "with the bye in the last round",
    { round: 3, standing: bye },
    "You have a bye (no game) in round 3, which scores 2 points. This is the last round.",
  ],
  [
    "after an earlier bye and a loss",
    { standing: { points: 1, wins: 0, draws: 0, losses: 1 } },
    "If you have another game, it will open automatically.",
  ],
  ["between manual rounds", { nextRound: 3 }, "Waiting for the organizer to start round 3."],
  ["while others are paused", { waitingForPaused: true }, "Waiting for a paused entrant to resume."],
  [
    "after a late entry",
    { standing: unpaired },
    "You are not paired in round 2, and missed rounds score 0. You will be paired from round 3.",
  ],
  [
    "after an entry in the last round",
    { round: 3, standing: unpaired },
    "You are not paired in round 3, and missed rounds score 0. This is the last round.",
  ],
  [
    "after a late entry into a round robin",
    { settings: roundRobin, standing: { ...unpaired, wins: 0, draws: 0 } },
    "You will play every other entrant. If you have another game, it will open automatically.",
  ],
  [
    "in a free round of a round robin",
    { settings: { ...roundRobin, manualRounds: true }, standing: unpaired },
    "You have no opponent in round 2.",
  ],
  [
    "while paused",
    { standing: { paused: true } },
    "You are paused. You will not be paired until you resume, and each round that you miss scores 0.",
  ],
  [
    "while paused in a round robin",
    { settings: roundRobin, standing: { paused: true } },
    "You are paused. Your remaining games wait until you resume.",
  ],
  [
    "while paused in a game",
    { standing: { ...playing, paused: true } },
    "Your game is in progress. You are paused, so you will get no new opponent.",
  ],
  [
    "during an early finish",
    { ...finishing, standing: { paused: true } },
    "You have no more games, because the organizer is finishing the tournament early.",
  ],
  [
    "in a game during an early finish",
    { ...finishing, standing: playing },
    "Your game is in progress. The tournament is finishing early, so no more games will start.",
  ],
  ["at the end", { status: FINISHED, standing: bye }, "You are ranked 2 of 2, with a score of 1½."],
  ["after a cancellation", { status: CANCELLED }, "The tournament was canceled."],
];
for (const [name, fields, want] of situations) {
  test(`an entrant's situation ${name}`, () => assert.equal(describeSituation(tournament(fields), "ada"), want));
}

test("a spectator has no situation", () => assert.equal(describeSituation(tournament(), "cy"), ""));

test("a game stays with the first device when its entry moves, and both devices are told", () => {
  const during = tournament({ standing: { previousPlayerId: "1", gameId: "g", gamePlayerId: "1" } });
  const stays = "Your current game stays on the device where it started.";
  const ruling = "If you cannot finish it, the organizer can change its result.";
  assert.equal(currentGameId(during, "1"), "g");
  assert.equal(currentGameId(during, "ada"), undefined);
  assert.equal(describeSituation(during, "1"), `${moved} Finish your current game on this device.`);
  assert.equal(describeSituation(during, "ada"), `${stays} ${ruling} Later games start here.`);
  assert.equal(describeMovedEntry(during, game("X.."), "1"), "");
  assert.equal(describeMovedEntry(during, game("X.."), "ada"), `${stays} You can only watch it here. ${ruling}`);

  const after = tournament({ standing: { previousPlayerId: "1", gameId: "next", gamePlayerId: "ada" } });
  assert.equal(currentGameId(after, "1"), undefined);
  assert.equal(describeSituation(after, "1"), moved);
  assert.equal(describeMovedEntry(after, game("X..", resigned), "1"), moved);
  assert.equal(describeMovedEntry(after, game("X..", resigned), "2"), "");
  assert.equal(describeMovedEntry(after, game("X..", resigned), "ada"), "");
});

test("a player who has joined with another code is no longer told about the entry that moved", () => {
  const t = tournament({ status: OPEN, standing: { previousPlayerId: "bo" } });
  assert.match(describeSituation(t, "bo"), /^Keep this page open/);
});

test("the entry form says what a late entry means", () => {
  const note = (fields) => describeJoining(tournament(fields));
  assert.equal(note({ status: OPEN }), "");
  assert.match(note({}), /paired from round 3, and missed rounds score 0/);
  assert.match(note({ round: 3 }), /a new entrant gets no game/);
  assert.match(note({ settings: roundRobin }), /plays every other entrant/);
  assert.equal(note({ entriesOpen: false }), "Entries are closed.");
  assert.match(note({ ...finishing, hasRoster: true }), /^Entries are closed. If your code is already in use/);
  assert.equal(note({ status: FINISHED, entriesOpen: false, hasRoster: true }), "The tournament is over.");
});

test("only the organizer may pause in a round robin, and nobody may after the organizer is deleted", () => {
  assert.equal(mayPause(tournament(), "ada"), true);
  assert.equal(mayPause(tournament({ settings: roundRobin }), "ada"), false);
  assert.equal(mayPause(tournament({ settings: roundRobin }), "host"), true);
  assert.equal(mayPause(tournament({ organizer: { id: "host" } }), "ada"), false);
});

test("the warning about leaving suggests a pause only if one is possible", () => {
  const warning = (fields) => describeLeaving(tournament(fields), "ada");
  assert.match(warning({}), /forfeit your unfinished games in this round.* To take a break, pause instead\.$/);
  assert.match(warning({ settings: roundRobin }), /all of your remaining games.* ask the organizer to pause you/);
  assert.match(warning({ standing: { paused: true } }), /stay paused instead\.$/);
  assert.match(warning(finishing), /You cannot join again\.$/);
});
