// Text that describes a ladder and its entrants.

import { inMs, unitOf } from "../game/clock";
import { type Standing, type Tournament, TournamentStatus } from "../gen/tictactoe/v1/tournament_pb";
import { hasEnded, isBeforeStart, isFinishing } from "../tournament/state";
import { formatCount } from "../tournament/words";

export const provisionalNote = "? marks a provisional rating, which needs more games.";

export const formatRating = ({ rating = 0, provisional = false }): string =>
  `${Math.round(rating)}${provisional ? "?" : ""}`;

/** Returns an entrant's state. After the ladder has ended, it is "" unless the entrant had left. */
export function describeState(t: Tournament, standing: Standing): string {
  if (standing.withdrawn) return standing.removed ? "removed" : "left";
  if (hasEnded(t)) return "";
  if (standing.gameId) return "playing";
  if (standing.paused) return standing.pausedForTimeouts ? "paused after 3 timeouts" : "paused";
  return standing.present ? "ready" : "offline";
}

/** Returns the viewer's own state. They are not offline while they look at it, so it shows their choice instead. */
export function describeOwnState(t: Tournament, standing: Standing, isReady: boolean): string {
  const state = describeState(t, standing);
  if (state !== "offline") return state;
  return isReady ? "ready" : "paused";
}

/** Formats a time in the largest unit that divides it, such as "1 minute" or "90 seconds". */
function formatInterval(ms: number): string {
  const unit = unitOf(ms);
  return (ms / unit.ms).toLocaleString("en", { style: "unit", unit: unit.name, unitDisplay: "long" });
}

export function describePairingLimit(t: Tournament): string {
  const interval = formatInterval(inMs(t.settings?.pairingInterval));
  return `Each entrant is paired at most once every ${interval}, and can save up ten pairings while away.`;
}

/** Returns a ladder's status line. A ladder has no total number of games. */
export function describeLadderProgress(t: Tournament): string {
  const { gameCount = 0, finishedGameCount = 0 } = t;
  const played = formatCount(finishedGameCount, "game");
  if (isBeforeStart(t)) return "Open for entries";
  if (isFinishing(t)) return "Finishing · Waiting for the games in progress";
  if (!hasEnded(t)) return `${played} played, ${(gameCount - finishedGameCount).toLocaleString("en")} in progress`;
  if (t.status === TournamentStatus.FINISHED) return `Finished after ${played}`;
  return t.round ? `Canceled after ${played}` : "Canceled before it started";
}

interface Activity {
  /** Whether the entrant has chosen to play in this tab. */
  isReady: boolean;
  isPlaying: boolean;
  /** Whether it is their move in one of the ladder's games that is not on the screen. */
  hasDueGame: boolean;
}

/** Tells an active entrant what happens next. */
export function describeNext(t: Tournament, standing: Standing, { isReady, isPlaying, hasDueGame }: Activity): string {
  if (hasEnded(t)) return "The ladder is over.";
  if (isFinishing(t)) return "The ladder is finishing, so no more games will start.";
  if (isReady && isBeforeStart(t)) return "Keep this page open. Your first game will open after the ladder starts.";
  if (isReady && isPlaying) return "Another game follows this one. To stop after this game, choose “Paused”.";
  if (isReady && hasDueGame) return "Your next game has started, and it is your move.";
  if (isReady) return "Waiting for an opponent. Keep this page open, and your game will open automatically.";
  if (standing.pausedForTimeouts) {
    return "You were paused because you lost 3 games in a row on time. Choose “Ready to play” to continue.";
  }
  if (!standing.paused && standing.present)
    return "You are connected in another tab or program, which gets your games.";
  return isPlaying
    ? "No new game will start after this one."
    : "No game will start until you choose “Ready to play”. Your rating is kept.";
}
