// Tournaments for the tests of the tournament page's text.

import { create } from "@bufbuild/protobuf";
import { TournamentFormat, TournamentSchema, TournamentStatus } from "../../src/gen/tictactoe/v1/tournament_pb";

export const roundRobin = { format: TournamentFormat.ROUND_ROBIN, rounds: 0 };

/** Returns a Swiss tournament in round 2 of 3, with the entrants "ada" and "bo". `standing` changes ada's. */
export function tournament({ settings, standing, ...fields } = {}) {
  return create(TournamentSchema, {
    status: TournamentStatus.RUNNING,
    round: 2,
    organizer: { id: "host", name: "Host" },
    entriesOpen: true,
    settings: { format: TournamentFormat.SWISS, rounds: 3, gamesPerPairing: 2, ...settings },
    standings: [
      { player: { id: "bo", name: "Bo" }, rank: 1, hasOpponent: true },
      { player: { id: "ada", name: "Ada" }, rank: 2, points: 1.5, wins: 1, draws: 1, hasOpponent: true, ...standing },
    ],
    ...fields,
  });
}
