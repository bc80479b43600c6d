import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { OneOf } from "../ui/oneOf";
import { PhraseText } from "../ui/phrase";
import { LLRChart } from "./llrChart";
import { describeBounds, describeHypotheses, formatLLR, stateOf, verdicts } from "./sprtWords";
import { standingOf } from "./state";

/** Shows the state of a tournament's SPRT, if it has one and has started. */
export function SequentialTest({ t }: { t: Tournament }) {
  const sprt = t.settings?.sprt;
  const [comparison] = t.comparisons;
  if (!sprt || !comparison || t.round === 0) return null;
  const [player, opponent] = [comparison.playerId, comparison.opponentId].map((id) => standingOf(t, id)?.player);
  const options = Object.entries(verdicts(t, sprt, comparison)).map(([state, { headline, explanation }]) => [
    state,
    <>
      <p class="verdict">
        <PhraseText phrase={headline} />
      </p>
      <p>{explanation}</p>
    </>,
  ]);
  return (
    <section class="sprt wide" aria-label="SPRT">
      <h2>
        <span>
          <PhraseText phrase={[player, " against ", opponent]} />
        </span>{" "}
        <small>sequential probability ratio test (SPRT)</small>
      </h2>
      <div role="status">
        <OneOf shown={stateOf(t, comparison)} options={Object.fromEntries(options)} />
      </div>
      <figure>
        <figcaption>
          Log-likelihood ratio (LLR): <strong>{formatLLR(comparison.llr)}</strong>
        </figcaption>
        <LLRChart comparison={comparison} />
      </figure>
      <p class="quiet">
        {describeHypotheses(sprt)} {describeBounds(comparison)}
      </p>
    </section>
  );
}
