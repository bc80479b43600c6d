// Helpers for reading a tournament, and text that describes it.

import { describeRules } from "../game/words";
import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import {
  EarlyFinish,
  type Standing,
  type Tournament,
  TournamentFormat,
  TournamentStatus,
} from "../gen/tictactoe/v1/tournament_pb";
import { asText } from "../lib/phrase";

export const isBeforeStart = (t: Tournament): boolean => t.status === TournamentStatus.OPEN;
export const isRunning = (t: Tournament): boolean => t.status === TournamentStatus.RUNNING;
export const hasEnded = (t: Tournament): boolean => !isBeforeStart(t) && !isRunning(t);
/** Reports whether the organizer has finished the tournament early, and its last games are still being played. */
export const isFinishing = (t: Tournament): boolean => isRunning(t) && t.earlyFinish !== EarlyFinish.UNSPECIFIED;
export const isSwiss = (t: Tournament): boolean => t.settings?.format === TournamentFormat.SWISS;

export const standingOf = (t: Tournament, playerId?: string): Standing | undefined =>
  t.standings.find(({ player }) => player?.id === playerId);

/** Returns an entrant's id on the roster, or "". Only the organizer receives the roster. */
export const externalIdOf = (t: Tournament, playerId: string): string =>
  t.roster.find((place) => place.playerId === playerId)?.externalId ?? "";

/** Reports whether the tournament is waiting for its organizer to start the next round. */
export const awaitsRound = (t: Tournament): boolean => isRunning(t) && t.nextRound > 0;

export const pausedEntrants = (t: Tournament): Player[] =>
  t.standings.flatMap(({ player, paused, withdrawn }) => (player && paused && !withdrawn ? player : []));

export const hadBye = ({ points = 0, wins = 0, draws = 0 }: Standing): boolean => points > wins + draws / 2;

export const formatCount = (n: number, thing: string): string =>
  `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

const fractions: Record<number, string> = { 0.25: "¼", 0.5: "½", 0.75: "¾" };

/** Formats points or a tiebreak, such as "2½" for 2.5. */
export function formatPoints(points = 0): string {
  const fraction = fractions[points % 1];
  return fraction ? `${Math.floor(points) || ""}${fraction}` : `${points}`;
}

export const formatElo = (elo: number): string => `${Math.round(elo) < 0 ? "−" : "+"}${Math.abs(Math.round(elo))}`;

export function describeFormat(t: Tournament): string {
  if (!isSwiss(t)) return "Round robin";
  // The default number of rounds is not known until the start.
  return t.settings?.rounds ? `${t.settings.rounds}-round Swiss` : "Swiss";
}

export function describeTournament(t: Tournament): string {
  const games = formatCount(t.settings?.gamesPerPairing ?? 0, "game");
  return `${describeFormat(t)} · ${games} per pairing · ${describeRules({ rules: t.settings?.rules })}`;
}

const earlyFinishReasons: Partial<Record<EarlyFinish, string>> = {
  [EarlyFinish.BY_ORGANIZER]: "the organizer ended it",
  [EarlyFinish.NO_VALID_PAIRING]: "another round would repeat a pairing or bye",
  [EarlyFinish.TOO_FEW_ENTRANTS]: "fewer than two entrants were left",
};

const maxNamedEntrants = 3;

function describePausedEntrants(t: Tournament): string {
  const names = pausedEntrants(t).map((player) => asText([player]));
  const areFew = names.length > 0 && names.length <= maxNamedEntrants;
  return areFew ? `Waiting for paused entrants: ${names.join(", ")}` : "Waiting for paused entrants";
}

/** Returns the warnings for an organizer who is about to finish the tournament early, or to cancel it. */
export function endWarnings(t: Tournament): { finish: string; cancel: string } {
  const finish =
    "No more games will start. Any games in progress will be played to the end and will count. " +
    "The games that never started will not be scored.";
  const cancel = "Unfinished and future games will be canceled. The results so far will be kept.";
  const isRoundOver = awaitsRound(t) || t.waitingForPaused;
  if (isRoundOver || !t.standings.some(({ hasBye }) => hasBye)) return { finish, cancel };
  const bye = `bye in round ${t.round}`;
  return {
    finish: `${finish} The ${bye} will score no more than another entrant could score in that round.`,
    cancel: `${cancel} However, the ${bye} will score 0, because that round is not over.`,
  };
}

/** Returns the tournament's status line. Forfeits are counted separately from the games that were played. */
export function describeProgress(t: Tournament): string {
  const forfeitCount = t.forfeitedGameCount ?? 0;
  const playedCount = (t.finishedGameCount ?? 0) - forfeitCount;
  const forfeits = forfeitCount > 0 ? ` and ${formatCount(forfeitCount, "forfeit")}` : "";
  const played = `${formatCount(playedCount, "game")}${forfeits}`;
  const ofTotal = `${playedCount.toLocaleString("en")} of ${formatCount(t.gameCount ?? 0, "game")}`;
  switch (t.status) {
    case TournamentStatus.OPEN:
      return "Open for entries";
    case TournamentStatus.RUNNING:
      if (isFinishing(t)) return "Finishing early · Waiting for the games in progress";
      return [
        // A round robin has no single current round, because its rounds overlap unless they are started manually.
        (isSwiss(t) || t.settings?.manualRounds) && `Round ${t.round}`,
        `${ofTotal} played${forfeitCount > 0 ? `, ${forfeitCount.toLocaleString("en")} forfeited` : ""}`,
        t.waitingForPaused && describePausedEntrants(t),
      ]
        .filter(Boolean)
        .join(" · ");
    case TournamentStatus.FINISHED: {
      const reason = earlyFinishReasons[t.earlyFinish];
      return reason ? `Finished early after ${played}: ${reason}` : `Finished after ${played}`;
    }
    default:
      return t.round ? `Canceled after ${ofTotal}${forfeits}` : "Canceled before it started";
  }
}
