// One entrant's rating chart and recent games.

import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { formatCount } from "../tournament/words";
import { Name } from "../ui/phrase";
import { RatingChart } from "./ratingChart";
import { marginOf } from "./ratingScale";
import { RecentGames } from "./recentGames";
import { describeState, formatRating, ratedGameCount } from "./words";

export function EntrantDetails({ t, standing, onClose }: { t: Tournament; standing: Standing; onClose(): void }) {
  const { player, rank, pausedForTimeouts } = standing;
  const facts = [
    `Rank ${rank} of ${t.standings.length}`,
    formatCount(ratedGameCount(standing), "game"),
    describeState(t, standing),
  ];
  return (
    <section class="entrant-details" aria-label="Entrant">
      <h2>
        {player && <Name player={player} />}
        <button type="button" class="link" onClick={onClose}>
          Close
        </button>
      </h2>
      <p>
        Rating <strong>{formatRating(standing)}</strong> <small>±{Math.round(marginOf(standing))}</small>
      </p>
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
      {pausedForTimeouts && (
        <p>This entrant lost 3 games in a row on time. A bot gets games again when it is restarted.</p>
      )}
      <RatingChart t={t} standing={standing} />
      <RecentGames t={t} standing={standing} />
    </section>
  );
}
