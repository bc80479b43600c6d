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
import { isKnownLadder, noteFormat } from "../ladder/presence";
import type { Phrase } from "../lib/phrase";
import { useTask } from "../ui/hooks";
import { Link } from "../ui/route";
import { gamesBetween, tournaments } from "./calls";
import { contrastRuling } from "./outcome";
import { ChangeResult } from "./ruling";
import { describeEarlyFinish, describeMovedEntry } from "./situation";
import { isLadder, standingOf } from "./state";

/** A ruling does not change the game's own record, so only polling shows it. */
const rulingPollMs = 3000;
/** How often a player's page checks whether the tournament is finishing early. */
const tournamentPollMs = 10_000;
/** The games of a longer pairing are not numbered, because finding a game's number means fetching the earlier games. */
const maxNumberedGames = 10;

interface GameInfo {
  /** The tournament and the round are unset until they have loaded. */
  t?: Tournament;
  round?: number;
  /** Replaces `t` with a newer state. */
  setTournament(t: Tournament): void;
  /** The game's position in its pairing, from 1. It is 0 if the game is not numbered. */
  gameNumber: number;
  ruling: GameStatus;
  /** The sentences to add to the game's status message. */
  notes: Phrase[];
  /** The control for a ruling, if the user is the organizer. */
  organizerControl?: ComponentChildren;
}

function useGameNumber(game: Game, t?: Tournament): number {
  const [number, setNumber] = useState(0);
  useTask(t?.id, async (signal) => {
    const pageSize = t?.settings?.gamesPerPairing ?? 0;
    if (!t || isLadder(t) || pageSize < 2 || pageSize > maxNumberedGames) return;
    const [playerId, opponentId] = [game.x?.id, game.o?.id].map((id) => standingOf(t, id)?.player?.id);
    if (!playerId || !opponentId) return; // One of the entries has moved to another player.
    const { games } = await gamesBetween({ tournamentId: t.id, playerId, opponentId, pageSize, pageToken: "" }, signal);
    setNumber(games.findIndex((listed) => listed.game?.id === game.id) + 1);
  });
  return number;
}

export function useTournamentOf(game: Game, seat: Seat | undefined): GameInfo {
  const { tournamentId, id: gameId } = game;
  const current = useCurrentPlayer();
  const [t, setTournament] = useState<Tournament>();
  const [round, setRound] = useState<number>();
  const [ruling, setRuling] = useState(GameStatus.UNSPECIFIED);
  const ownRulingCount = useRef(0);
  const gameNumber = useGameNumber(game, t);

  const fetchTournament: Call<void> = async (options) => {
    const { tournament } = await tournaments.getTournament({ tournamentId }, options);
    if (tournament) noteFormat(tournament);
    setTournament(tournament);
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
    await callInBackground(signal, fetchTournament);
    if (isKnownLadder(tournamentId)) return; // A ladder has no rounds or rulings.
    await callInBackground(signal, fetchRoundAndRuling);
    if (!isOver(game)) return;
    await pollQuietly(signal, { intervalMs: rulingPollMs, timeoutMs: rulingPollMs }, fetchRoundAndRuling);
  });
  const isPlayingHere = !!tournamentId && !!seat && !isOver(game);
  useTask(isPlayingHere, async (signal) => {
    if (!isPlayingHere) return;
    await pollQuietly(signal, { intervalMs: tournamentPollMs, timeoutMs: tournamentPollMs }, fetchTournament);
  });

  function onRuled(result: GameStatus): void {
    ownRulingCount.current++;
    setRuling(result);
  }
  const me = seat?.me ?? current;
  return {
    t,
    round,
    setTournament,
    gameNumber,
    ruling,
    notes: [
      [t && me && describeMovedEntry(t, game, me.id)],
      [t && isPlayingHere && !isLadder(t) ? describeEarlyFinish(t) : ""],
      // This is last, because the status message continues with how the game ended as played.
      contrastRuling(game, ruling, seat?.mark),
    ],
    organizerControl: current && current.id === t?.organizer?.id && !isLadder(t) && (
      <ChangeResult tournamentId={tournamentId} game={game} ruling={ruling} organizer={current} onRuled={onRuled} />
    ),
  };
}

export function TournamentLine({ t, round, gameNumber }: Pick<GameInfo, "t" | "round" | "gameNumber">) {
  return (
    <p class="in-tournament">
      {t && (
        <Link to={t.id}>
          <bdi>{t.name}</bdi>
        </Link>
      )}
      {t && round && (
        <span>
          · Round {round}
          {gameNumber > 0 && `, game ${gameNumber} of ${t.settings?.gamesPerPairing}`}
        </span>
      )}
    </p>
  );
}
