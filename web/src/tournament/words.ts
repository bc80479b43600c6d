// Helpers for reading a tournament, and text that describes it.

import { describeRules } from "../game/words";
import { type Standing, type Tournament, TournamentFormat, TournamentStatus } from "../gen/tictactoe/v1/tournament_pb";

export const acceptsEntries = (t: Tournament): boolean => t.status === TournamentStatus.OPEN;
export const isRunning = (t: Tournament): boolean => t.status === TournamentStatus.RUNNING;
export const hasEnded = (t: Tournament): boolean => !acceptsEntries(t) && !isRunning(t);
export const isSwiss = (t: Tournament): boolean => t.settings?.format === TournamentFormat.SWISS;

export const standingOf = (t: Tournament, playerId?: string): Standing | undefined =>
  t.standings.find(({ player }) => player?.id === playerId);

/** Reports whether the tournament is waiting for its organizer to start the next round. */
export const awaitsRound = (t: Tournament): boolean =>
  isRunning(t) && !!t.settings?.manualRounds && t.standings.every(({ gameId }) => !gameId);

export const hadBye = ({ points = 0, wins = 0, draws = 0 }: Standing): boolean => points > wins + draws / 2;

export const formatCount = (n: number, thing: string): string =>
  `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

/** Formats points, such as "2½" for 2.5. */
export const formatPoints = (points = 0): string => (points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : `${points}`);

export const formatElo = (elo: number): string => `${Math.round(elo) < 0 ? "−" : "+"}${Math.abs(Math.round(elo))}`;

export function describeFormat(t: Tournament): string {
  return isSwiss(t) ? `${t.settings?.rounds ?? 0}-round Swiss` : "Round robin";
}

export function describeTournament(t: Tournament): string {
  const games = formatCount(t.settings?.gamesPerPairing ?? 0, "game");
  return `${describeFormat(t)} · ${games} per pairing · ${describeRules({ rules: t.settings?.rules })}`;
}

export function describeProgress(t: Tournament): string {
  const games = `${(t.finishedGameCount ?? 0).toLocaleString("en")} of ${formatCount(t.gameCount ?? 0, "game")}`;
  switch (t.status) {
    case TournamentStatus.OPEN:
      return "Open for entries";
    case TournamentStatus.RUNNING:
      // A round robin has no single current round, because its rounds overlap unless they are started manually.
      return isSwiss(t) || t.settings?.manualRounds ? `Round ${t.round} · ${games} played` : `${games} played`;
    case TournamentStatus.FINISHED:
      return `Finished after ${formatCount(t.finishedGameCount ?? 0, "game")}`;
    default:
      return t.round ? `Canceled after ${games}` : "Canceled before it started";
  }
}
