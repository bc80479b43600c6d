import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { useCollapsibleList } from "../ui/collapsible";
import { Name } from "../ui/phrase";
import { formatElo } from "./words";

/** Shows each entrant's Elo rating as a dot, and its 95% confidence interval as a bar. */
export function EloChart({ t }: { t: Tournament }) {
  const rated = t.standings
    .flatMap(({ player, elo, eloMargin = 0 }) => (player && elo !== undefined ? [{ player, elo, eloMargin }] : []))
    .sort((a, b) => b.elo - a.elo);
  const [limit, button] = useCollapsibleList("ratings", rated.length, 16);
  if (rated.length === 0) return null;
  const maxDistance = Math.max(...rated.map(({ elo, eloMargin }) => Math.abs(elo) + eloMargin));
  const at = (elo: number) => `${50 + (48 * elo) / maxDistance}%`;
  return (
    <section aria-label="Elo">
      <h2>
        Elo <small>relative to the mean of all entrants, with 95% confidence intervals</small>
      </h2>
      <table class="chart">
        <tbody>
          {rated.slice(0, limit).map(({ player, elo, eloMargin }) => (
            <tr key={player.id}>
              <th scope="row">
                <Name player={player} />
              </th>
              <td>
                <svg aria-hidden="true">
                  <line class="mean" x1="50%" x2="50%" y1="0" y2="100%" />
                  <line x1={at(elo - eloMargin)} x2={at(elo + eloMargin)} y1="50%" y2="50%" />
                  <circle cx={at(elo)} cy="50%" r="0.3em" />
                </svg>
              </td>
              <td>
                {formatElo(elo)} <small>±{Math.round(eloMargin)}</small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {button}
    </section>
  );
}
