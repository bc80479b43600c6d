// Plays in a tournament or a ladder.

import { setTimeout as sleep } from "node:timers/promises";
import { EndReason } from "../gen/tictactoe/v1/tictactoe_pb.js";
import {
  type Standing,
  type Tournament,
  TournamentFormat,
  TournamentStatus,
} from "../gen/tictactoe/v1/tournament_pb.js";
import { play } from "./play.js";
import { resultOf, type Seat } from "./results.js";
import type { Session } from "./session.js";

/** Joins a tournament, and plays until it is over. */
export async function playTournament(session: Session, tournamentId: string, entryCode: string): Promise<void> {
  const request = { tournamentId, entryCode };
  const { tournament } = await session.connection.call((server, call) => server.joinTournament(request, call));
  checkEntry(session, tournament);
  if (tournament?.status === TournamentStatus.OPEN) {
    console.log("The tournament has not started. Games begin when the organizer starts it.");
  }
  if (isLadder(tournament) && !isOver(tournament)) {
    await playLadder(session, tournamentId);
  } else {
    await play(session);
  }
  const latest = await getTournament(session, tournamentId);
  checkEntry(session, latest);
  if (!isOver(latest) && !isLadder(latest)) {
    console.log("The tournament continues. Start the bot again soon, or it will lose its next games on time.");
  }
}

async function playLadder(session: Session, tournamentId: string): Promise<void> {
  // Ctrl-C pauses the entrant, so an earlier run might have left it paused.
  await session.connection.call((server, call) => server.pauseEntrant({ tournamentId, paused: false }, call));

  // A result takes a moment to reach the standings, so check them for several seconds after each loss on time.
  let checksLeft = 0;
  let wasPaused = false;
  async function reportPause(): Promise<void> {
    for (; checksLeft > 0; checksLeft--) {
      const paused = standingIn(session, await getTournament(session, tournamentId))?.pausedForTimeouts ?? false;
      if (paused && !wasPaused) {
        console.log("The ladder has paused this bot after three timeouts in a row. Restart the bot to resume.");
      }
      wasPaused = paused;
      await sleep(1000);
    }
  }
  function onOutcome(seat: Seat): void {
    if (seat.game.endReason === EndReason.TIMEOUT && resultOf(seat) === "Lost") {
      const checking = checksLeft > 0;
      checksLeft = 10;
      if (!checking) {
        reportPause().catch(console.error);
      }
    }
  }
  await play(session, { ladderId: tournamentId, onOutcome });
}

async function getTournament({ connection }: Session, tournamentId: string): Promise<Tournament | undefined> {
  return (await connection.call((server, call) => server.getTournament({ tournamentId }, call))).tournament;
}

function isLadder(tournament?: Tournament): boolean {
  return tournament?.settings?.format === TournamentFormat.LADDER;
}

function isOver(tournament?: Tournament): boolean {
  return tournament?.status !== TournamentStatus.OPEN && tournament?.status !== TournamentStatus.RUNNING;
}

function standingIn({ playerId }: Session, tournament?: Tournament): Standing | undefined {
  return tournament?.standings.find((standing) => standing.player?.id === playerId);
}

/** Exits with an error if the player no longer takes part in the tournament. */
function checkEntry(session: Session, tournament?: Tournament): void {
  const standing = standingIn(session, tournament);
  if (!standing) {
    fail("you are not an entrant: you left or were removed, or your entry code was used elsewhere");
  } else if (standing.removed) {
    fail("the organizer has removed you from this tournament");
  } else if (standing.withdrawn && isLadder(tournament)) {
    fail("you have left this ladder; start the bot again to return");
  } else if (standing.withdrawn) {
    fail("you have left this tournament, and leaving is permanent");
  }
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
