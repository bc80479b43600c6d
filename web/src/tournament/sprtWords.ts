// Text that describes an SPRT. The terminal uses the same sentences, in cmd/tictactoe/internal/words/sprt.go.

import {
  type Comparison,
  EarlyFinish,
  type Sprt,
  SprtDecision,
  type Tournament,
  TournamentStatus,
} from "../gen/tictactoe/v1/tournament_pb";
import type { Phrase } from "../lib/phrase";
import { countGames, hasEnded, standingOf } from "./state";
import { formatCount, formatHypothesis } from "./words";

/** Formats a log-likelihood ratio. It never returns a negative zero. */
export const formatLLR = (llr = 0): string => (Math.round(100 * llr) / 100).toFixed(2).replace("-", "−");

export const describeHypotheses = ({ elo0, elo1, alpha, beta }: Sprt): string =>
  `Hypotheses: the difference is ${formatHypothesis(elo0)} (H0) or ${formatHypothesis(elo1)} (H1) normalized Elo. ` +
  `Alpha is ${alpha}, and beta is ${beta}.`;

export const describeBounds = ({ llrLowerBound, llrUpperBound }: Comparison): string =>
  `The test accepts H0 at ${formatLLR(llrLowerBound)}, and H1 at ${formatLLR(llrUpperBound)}.`;

export interface Verdict {
  /** The decision, or the reason why there is none. */
  headline: Phrase;
  explanation: string;
}

const favors = (accepted: string, rejected: string, direction: string): string =>
  `The results favor a difference of ${accepted} over ${rejected} normalized Elo. ` +
  `The true difference can still be ${direction} than ${accepted}.`;

/** Returns the text for each state of a test. */
export function verdicts(t: Tournament, sprt: Sprt, { playerId }: Comparison) {
  const player = standingOf(t, playerId)?.player;
  const [elo0, elo1] = [formatHypothesis(sprt.elo0), formatHypothesis(sprt.elo1)];
  return {
    h1: { headline: ["H1 accepted: ", player, " passed the test"], explanation: favors(elo1, elo0, "less") },
    h0: { headline: ["H0 accepted: ", player, " did not pass the test"], explanation: favors(elo0, elo1, "more") },
    running: { headline: ["No decision yet"], explanation: "The test decides when the LLR reaches one of its bounds." },
    undecided: {
      headline: [`No decision: ${whyUndecided(t)}`],
      explanation: "Neither hypothesis was accepted. This does not show that the entrants are equally strong.",
    },
  } satisfies Record<string, Verdict>;
}

export function stateOf(t: Tournament, { decision }: Comparison): keyof ReturnType<typeof verdicts> {
  if (decision === SprtDecision.H1) return "h1";
  if (decision === SprtDecision.H0) return "h0";
  return hasEnded(t) ? "undecided" : "running";
}

function whyUndecided(t: Tournament): string {
  if (t.status === TournamentStatus.CANCELLED) return "the test was canceled";
  if (t.earlyFinish === EarlyFinish.BY_ORGANIZER) return "the organizer ended the test";
  if (t.forfeitedGameCount) return "an entrant left";
  return `the test reached its limit of ${formatCount(t.settings?.gamesPerPairing ?? 0, "game")}`;
}

/** Says how the figures of an SPRT's comparison can mislead. */
export function describeCaveats(t: Tournament, comparison: Comparison): string {
  const isBiased = comparison.elo !== undefined && comparison.decision !== SprtDecision.UNSPECIFIED;
  const bias = isBiased ? "These estimates are biased, because the test stopped as soon as it reached a bound." : "";
  return `${bias} ${describeUncountedGames(t, comparison)}`.trim();
}

function describeUncountedGames(t: Tournament, comparison: Comparison): string {
  if (!hasEnded(t)) return "The test counts complete pairs in order, so the standings can be ahead of it.";
  const standing = standingOf(t, comparison.playerId);
  const forfeits = (standing?.forfeitWins ?? 0) + (standing?.forfeitLosses ?? 0);
  const uncounted = countGames(standing ?? {}) - forfeits - countGames(comparison);
  return uncounted > 0 ? `The standings include ${formatCount(uncounted, "game")} that the test did not count.` : "";
}
