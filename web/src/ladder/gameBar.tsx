// What a person who plays in a ladder sees on the pages of its games.

import { useEffect, useRef, useState } from "preact/hooks";
import { type SavedPlayer, useCurrentPlayer } from "../api/keyring";
import type { Seat } from "../api/seats";
import { callInBackground } from "../api/server";
import { isOver } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { sleep } from "../lib/async";
import { tournaments } from "../tournament/calls";
import { noteOpened, openNewGame, ownGameIds } from "../tournament/nextGame";
import { describeLastGame } from "../tournament/outcome";
import { standingOf } from "../tournament/state";
import { useTask } from "../ui/hooks";
import { isTabReady, setTabReady } from "./presence";
import { type Readiness, ReadyControl, useReadiness } from "./ready";

const nextGamePollMs = 1000;
/** The ladder records a result within a second, and only then pauses an entrant for timeouts. */
const resultDelayMs = 1200;
const ladderPollMs = 10_000;

interface Props {
  game: Game;
  seat?: Seat;
  /** The ladder, once it has loaded. */
  t?: Tournament;
  onChange(t: Tournament): void;
  isAnalyzing: boolean;
}

export function LadderBar({ game, seat, t, onChange, isAnalyzing }: Props) {
  const { tournamentId } = game;
  const current = useCurrentPlayer();
  const me = seat?.me ?? current;
  const standing = t && me && standingOf(t, me.id);
  const readiness = useReadiness(tournamentId, me, standing, onChange);
  const isPlaying = !!seat && !isOver(game);
  useNextGame(game, me, seat, readiness);

  // The stream of the user's own game has their token, so the ladder will pair them again unless they are paused.
  const isAvailable = !!standing && !standing.paused && !standing.withdrawn;
  useEffect(() => {
    if (isPlaying && isAvailable) setTabReady(tournamentId, me);
  }, [isPlaying, isAvailable]);

  // A new game would interrupt the analysis.
  useEffect(() => {
    if (isAnalyzing && readiness.isReady) readiness.setReady(false);
  }, [isAnalyzing]);

  const isWaiting = readiness.isReady && !isPlaying;
  useTask(isWaiting, async (signal) => {
    if (!isWaiting) return;
    for (await sleep(resultDelayMs); !signal.aborted; await sleep(ladderPollMs)) {
      const reply = await callInBackground(signal, (options) => tournaments.getTournament({ tournamentId }, options));
      if (reply.tournament) onChange(reply.tournament);
    }
  });

  const [isExpected] = useState(!!seat || isTabReady(tournamentId, me));
  if (!isExpected && (!standing || standing.withdrawn)) return null;
  return <ReadyControl t={t} standing={standing} readiness={readiness} isPlaying={isPlaying} />;
}

/** Opens the user's next game when it starts, unless they are playing this one. */
function useNextGame(game: Game, me: SavedPlayer | undefined, seat: Seat | undefined, readiness: Readiness): void {
  const { isReady, wasReady } = readiness;
  const isPlaying = !!seat && !isOver(game);
  const hasPlayed = useRef(false);
  hasPlayed.current ||= isPlaying;
  useTask(`${isPlaying} ${isReady} ${me?.id}`, async (signal) => {
    if (isPlaying) return noteOpened(game.id);
    if (!me || !(isReady || wasReady)) return;
    const notice = seat && hasPlayed.current ? describeLastGame(game, seat.mark) : undefined;
    // After a pause, one more check finds a game that started just before it.
    do {
      await sleep(nextGamePollMs);
      const ids = await ownGameIds(game.tournamentId, me, signal);
      if (ids.some((id) => openNewGame(id, { notice }))) return;
    } while (isReady);
  });
}
