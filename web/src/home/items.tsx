// The rows of the home page's lists.

import { seatsIn } from "../api/seats";
import { isOver, isWaiting, opposite, playerOf } from "../game/rules";
import { describeRules, headline, players } from "../game/words";
import type { Game, Rules } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { describeLadderProgress } from "../ladder/words";
import { hasEnded, isLadder } from "../tournament/state";
import { describeFormat, describeProgress } from "../tournament/words";
import { PhraseText } from "../ui/phrase";
import { Link } from "../ui/route";

/** Reports whether a game from the user's own list is a rematch that their opponent has offered. */
export const isReceivedOffer = (game: Game): boolean =>
  isWaiting(game) && game.seatReserved && seatsIn(game).length === 0;

/** With `opponentOnly`, the row leaves out the user's own name to save space. */
export function GameItem({ game, opponentOnly }: { game: Game; opponentOnly?: boolean }) {
  const seats = seatsIn(game);
  const mySeat = seats.find(({ mark }) => mark === game.turn) ?? seats[0];
  const awaitsUser = mySeat?.mark === game.turn || isReceivedOffer(game);
  return (
    <Link to={game.id} class={awaitsUser ? "due" : isOver(game) ? "past" : undefined}>
      <span>
        <PhraseText
          phrase={opponentOnly && mySeat ? ["Against ", playerOf(game, opposite(mySeat.mark))] : players(game)}
        />
      </span>
      <small>
        <em>
          <PhraseText phrase={headline(game, mySeat?.mark)} />
        </em>{" "}
        · {describeRules(game)}
      </small>
    </Link>
  );
}

export function TournamentItem({ t }: { t: Tournament }) {
  const progress = isLadder(t) ? describeLadderProgress(t) : describeProgress(t);
  return (
    <Link to={t.id} class={hasEnded(t) ? "past" : undefined}>
      <span>
        <bdi>{t.name}</bdi>
      </span>
      <small>
        <em>{progress}</em> · {describeFormat(t)} · {describeRules({ rules: t.settings?.rules })}
      </small>
    </Link>
  );
}

/** A player in matchmaking. The button is disabled if it has no `onPlay`. */
export function WaitingItem({ rules, onPlay }: { rules: Rules; onPlay?(): void }) {
  return (
    <button type="button" class="due" aria-disabled={!onPlay} onClick={onPlay}>
      <span>
        <em>Play now</em> against a random opponent
      </span>
      <small>{describeRules({ rules })}</small>
    </button>
  );
}
