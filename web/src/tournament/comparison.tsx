import type { Comparison, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { OneOf } from "../ui/oneOf";
import { PhraseText } from "../ui/phrase";
import { describeCaveats } from "./sprtWords";
import { hasEnded, hasSPRT, standingOf } from "./state";
import { formatElo, formatPercent, formatPoints } from "./words";

/** Shows the head-to-head result of a tournament that has two entrants and has started. */
export function HeadToHead({ t }: { t: Tournament }) {
  const [comparison] = t.comparisons;
  if (!comparison || t.comparisons.length > 1 || t.round === 0) return null;
  const { wins, draws, losses, pairCounts } = comparison;
  const [player, opponent] = [comparison.playerId, comparison.opponentId].map((id) => standingOf(t, id)?.player);
  return (
    <section aria-label="Comparison">
      <h2>
        <span>
          <PhraseText phrase={hasSPRT(t) ? ["Results of ", player] : [player, " against ", opponent]} />
        </span>
      </h2>
      <p>
        {wins} won, {draws} drawn, {losses} lost.
      </p>
      <PairTable pairCounts={pairCounts} />
      <Estimates t={t} comparison={comparison} />
      {hasSPRT(t) && <p class="quiet">{describeCaveats(t, comparison)}</p>}
    </section>
  );
}

/** Shows the pentanomial counts. Ptnml(0-2) is their name in fastchess and fishtest. */
function PairTable({ pairCounts }: { pairCounts: number[] }) {
  return (
    <table class="figures pairs">
      <thead>
        <tr>
          <th scope="row">Points from a pair of games</th>
          {pairCounts.map((_, halfPoints) => (
            <th key={halfPoints} scope="col">
              {formatPoints(halfPoints / 2)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">
            Number of pairs, <code>Ptnml(0-2)</code>
          </th>
          {pairCounts.map((pairs, halfPoints) => (
            <td key={halfPoints}>{pairs}</td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

const withMargin = (elo = 0, margin = 0): string => `${formatElo(elo)}\u00a0±${Math.round(margin)}`;

function Estimates({ t, comparison }: { t: Tournament; comparison: Comparison }) {
  const { elo, eloMargin, normalizedElo, normalizedEloMargin, los = 0 } = comparison;
  const missing = (
    <p>
      Elo difference: {hasEnded(t) ? "no estimate" : "no estimate yet"}. There are too few pairs, or their results are
      too one-sided or identical.
    </p>
  );
  const known = (
    <>
      <p>
        Elo difference: <strong>{withMargin(elo, eloMargin)}</strong>
        {hasSPRT(t) && ` (normalized: ${withMargin(normalizedElo, normalizedEloMargin)})`}, with 95% confidence
      </p>
      <p>
        Likelihood of superiority: <strong>{formatPercent(los)}</strong>
      </p>
    </>
  );
  return <OneOf shown={elo === undefined ? "missing" : "known"} options={{ missing, known }} />;
}
