// Text that describes a tournament.

import { describeRules } from "../game/words";
import { EarlyFinish, SprtDecision, type Tournament, TournamentStatus } from "../gen/tictactoe/v1/tournament_pb";
import { asText } from "../lib/phrase";
import { awaitsRound, hasSPRT, isFinishing, isGauntlet, isLadder, isSwiss, pausedEntrants } from "./state";

export const formatCount = (n: number, thing: string): string =>
  `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

const fractions: Record<number, string> = { 0.25: "¼", 0.5: "½", 0.75: "¾" };

/** Formats points or a tiebreak, such as "2½" for 2.5. */
export function formatPoints(points = 0): string {
  const fraction = fractions[points % 1];
  return fraction ? `${Math.floor(points) || ""}${fraction}` : `${points}`;
}

export const formatElo = (elo: number): string => `${Math.round(elo) < 0 ? "−" : "+"}${Math.abs(Math.round(elo))}`;

/** Formats a hypothesis of an SPRT, such as "0", "+5" or "−1.75". */
export const formatHypothesis = (elo: number): string => (elo > 0 ? `+${elo}` : `${elo}`.replace("-", "−"));

export const formatPercent = (fraction: number): string => `${(Math.round(1000 * fraction) / 10).toFixed(1)}%`;

/** Formats the points per game as a percentage, or returns a dash if there are no games. */
export function formatScore({ wins = 0, draws = 0, losses = 0 }): string {
  const games = wins + draws + losses;
  return games > 0 ? formatPercent((wins + draws / 2) / games) : "–";
}

export function describeFormat(t: Tournament): string {
  if (hasSPRT(t)) return "SPRT";
  if (isGauntlet(t)) return "Gauntlet";
  if (isLadder(t)) return "Ladder";
  if (!isSwiss(t)) return "Round robin";
  // The default number of rounds is not known until the start.
  return t.settings?.rounds ? `${t.settings.rounds}-round Swiss` : "Swiss";
}

export function describeTournament(t: Tournament): string {
  const games = formatCount(t.settings?.gamesPerPairing ?? 0, "game");
  const rules = describeRules({ rules: t.settings?.rules });
  const sprt = t.settings?.sprt;
  if (!sprt) return `${describeFormat(t)} · ${games} per pairing · ${rules}`;
  const hypotheses = `${formatHypothesis(sprt.elo0)} against ${formatHypothesis(sprt.elo1)} normalized Elo`;
  return `SPRT of ${hypotheses} · at most ${games} · ${rules}`;
}

const earlyFinishReasons: Partial<Record<EarlyFinish, string>> = {
  [EarlyFinish.BY_ORGANIZER]: "the organizer ended it",
  [EarlyFinish.NO_VALID_PAIRING]: "another round would repeat a pairing or bye",
  [EarlyFinish.TOO_FEW_ENTRANTS]: "fewer than two entrants were left",
};

/** Says how an SPRT ended, or returns "". A tournament from a list has no comparison, which holds the decision. */
function describeTestOutcome(t: Tournament): string {
  const decision = t.comparisons[0]?.decision;
  if (decision) return `the SPRT accepted ${decision === SprtDecision.H1 ? "H1" : "H0"}`;
  if (t.earlyFinish === EarlyFinish.BY_SPRT) return "the SPRT reached a decision";
  return hasSPRT(t) && t.comparisons.length > 0 && !t.earlyFinish ? "the SPRT reached no decision" : "";
}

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
  // With an SPRT, the total is only an upper bound.
  const ofTotal = hasSPRT(t)
    ? formatCount(playedCount, "game")
    : `${playedCount.toLocaleString("en")} of ${formatCount(t.gameCount ?? 0, "game")}`;
  switch (t.status) {
    case TournamentStatus.OPEN:
      return "Open for entries";
    case TournamentStatus.RUNNING:
      if (t.earlyFinish === EarlyFinish.BY_SPRT) return "The SPRT has decided · Waiting for the games in progress";
      if (isFinishing(t)) return "Finishing early · Waiting for the games in progress";
      return [
        // The other formats have no single current round, because rounds overlap unless they are started manually.
        (isSwiss(t) || t.settings?.manualRounds) && !hasSPRT(t) && `Round ${t.round}`,
        `${ofTotal} played${forfeitCount > 0 ? `, ${forfeitCount.toLocaleString("en")} forfeited` : ""}`,
        t.waitingForPaused && describePausedEntrants(t),
      ]
        .filter(Boolean)
        .join(" · ");
    case TournamentStatus.FINISHED: {
      const outcome = describeTestOutcome(t);
      if (outcome) return `Finished after ${played}: ${outcome}`;
      const reason = earlyFinishReasons[t.earlyFinish];
      return reason ? `Finished early after ${played}: ${reason}` : `Finished after ${played}`;
    }
    default:
      return t.round ? `Canceled after ${ofTotal}${forfeits}` : "Canceled before it started";
  }
}
