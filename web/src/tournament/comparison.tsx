import type { Comparison, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { Name } from "../ui/phrase";
import { formatElo, hasEnded, standingOf } from "./words";

/** Shows the head-to-head results of a tournament that has started. */
export function Comparisons({ t }: { t: Tournament }) {
  if (t.round === 0) return null;
  return (
    <>
      {t.comparisons.map((comparison) => (
        <HeadToHead key={comparison.opponentId} t={t} comparison={comparison} />
      ))}
    </>
  );
}

function HeadToHead({ t, comparison }: { t: Tournament; comparison: Comparison }) {
  const { wins, draws, losses, pairCounts, elo, eloMargin = 0, los = 0 } = comparison;
  const player = standingOf(t, comparison.playerId)?.player;
  const opponent = standingOf(t, comparison.opponentId)?.player;
  return (
    <section aria-label="Comparison">
      <h2>
        <span>
          {player && <Name player={player} />} against {opponent && <Name player={opponent} />}
        </span>
      </h2>
      {elo === undefined ? (
        <p>
          Elo difference: {hasEnded(t) ? "no estimate" : "no estimate yet"}. There are too few pairs, or their results
          are too one-sided or identical.
        </p>
      ) : (
        <>
          <p>
            Elo difference: <strong>{`${formatElo(elo)} ±${Math.round(eloMargin)}`}</strong>, with 95% confidence
          </p>
          <p>
            Likelihood of superiority: <strong>{(100 * los).toFixed(1)}%</strong>
          </p>
        </>
      )}
      <p class="quiet">
        {wins} won, {draws} drawn, {losses} lost. Pairs of games:{" "}
        {pairCounts.map((pairs, halfPoints) => `${pairs} scored ${halfPoints / 2}`).join(", ")}.
      </p>
    </section>
  );
}
