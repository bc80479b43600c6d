// One entrant's rating chart and recent games.

import type { SavedPlayer } from "../api/keyring";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { countGames } from "../tournament/state";
import { formatCount } from "../tournament/words";
import { Name } from "../ui/phrase";
import { isTabReady } from "./presence";
import { RatingChart } from "./ratingChart";
import { marginOf } from "./ratingScale";
import { RecentGames } from "./recentGames";
import { describeOwnState, describeState, formatRating } from "./words";

interface Props {
  t: Tournament;
  standing: Standing;
  me?: SavedPlayer;
  onClose(): void;
}

export function EntrantDetails({ t, standing, me, onClose }: Props) {
  const { player, rank, pausedForTimeouts } = standing;
  const facts = [
    `Rank ${rank} of ${t.standings.length}`,
    formatCount(countGames(standing), "game"),
    me && me.id === player?.id ? describeOwnState(t, standing, isTabReady(t.id, me)) : describeState(t, standing),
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
