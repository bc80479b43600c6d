// What a game's page shows about the game's tournament.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useCurrentPlayer } from "../api/keyring";
import { pollQuietly } from "../api/poll";
import type { Seat } from "../api/seats";
import { type Call, callInBackground } from "../api/server";
import { isOver } from "../game/rules";
import { type Game, GameStatus } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import type { Phrase } from "../lib/phrase";
import { useTask } from "../ui/hooks";
import { Link } from "../ui/route";
import { tournaments } from "./calls";
import { ChangeResult, describeRuling } from "./ruling";
import { describeMove } from "./situation";

/** A ruling does not change the game's own record, so only polling shows it. */
const rulingPollMs = 3000;

interface GameInfo {
  /** The tournament and the round are unset until they have loaded. */
  t?: Tournament;
  round?: number;
  /** The sentences to add to the game's status message. */
  notes: Phrase[];
  /** The control for a ruling, if the user is the organizer. */
  organizerControl?: ComponentChildren;
}

export function useTournamentOf(game: Game, seat: Seat | undefined): GameInfo {
  const { tournamentId, id: gameId } = game;
  const current = useCurrentPlayer();
  const [t, setTournament] = useState<Tournament>();
  const [round, setRound] = useState<number>();
  const [ruling, setRuling] = useState(GameStatus.UNSPECIFIED);
  const ownRulingCount = useRef(0);

  const fetchTournament: Call<void> = async (options) => {
    setTournament((await tournaments.getTournament({ tournamentId }, options)).tournament);
  };
  const fetchRoundAndRuling: Call<void> = async (options) => {
    const countBefore = ownRulingCount.current;
    const [found] = (await tournaments.listTournamentGames({ tournamentId, gameId }, options)).games;
    // If the user made a ruling during the call, the response might be older than that ruling.
    if (!found || ownRulingCount.current !== countBefore) return;
    setRound(found.round);
    setRuling(found.ruling);
  };
  // The tournament is fetched again when the game ends, because the user's entry might have moved during the game.
  useTask(isOver(game), async (signal) => {
    if (!tournamentId) return;
    await Promise.all([callInBackground(signal, fetchTournament), callInBackground(signal, fetchRoundAndRuling)]);
    if (!isOver(game)) return;
    await pollQuietly(signal, { intervalMs: rulingPollMs, timeoutMs: rulingPollMs }, fetchRoundAndRuling);
  });

  function onRuled(result: GameStatus): void {
    ownRulingCount.current++;
    setRuling(result);
  }
  const me = seat?.me ?? current;
  return {
    t,
    round,
    notes: [describeRuling(game, ruling), [t && me && describeMove(t, game, me.id)]],
    organizerControl: current && current.id === t?.organizer?.id && (
      <ChangeResult tournamentId={tournamentId} game={game} ruling={ruling} organizer={current} onRuled={onRuled} />
    ),
  };
}

export function TournamentLine({ t, round }: Pick<GameInfo, "t" | "round">) {
  return (
    <p class="in-tournament">
      {t && (
        <Link to={t.id}>
          <bdi>{t.name}</bdi>
        </Link>
      )}
      {t && round && <span>· Round {round}</span>}
    </p>
  );
}
