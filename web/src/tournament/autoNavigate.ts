// Automatically navigates an entrant to each of their games when it starts, and back to the standings when it ends.

import { useRef } from "preact/hooks";
import { type SavedPlayer, useCurrentPlayer } from "../api/keyring";
import { type Seat, setTabPlayer } from "../api/seats";
import { isOver } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { sleep } from "../lib/async";
import { load, save } from "../lib/storage";
import { useTask } from "../ui/hooks";
import { navigate } from "../ui/route";
import { liveGames } from "./calls";
import { describeLastGame } from "./outcome";
import { isLadder, isRunning, standingOf } from "./words";

/** How long a finished game stays on screen, unless the next game starts sooner. */
const resultDisplayMs = 4000;
const pollMs = 700;
const maxLiveGames = 10;

/**
 * Navigates to a game at most once per tab, so that a player who leaves the game on purpose is not sent back. Returns
 * whether it navigated.
 */
export function navigateToGameOnce(gameId: string, me: SavedPlayer, notice?: string): boolean {
  if (load("sessionStorage", `taken:${gameId}`)) return false;
  save("sessionStorage", `taken:${gameId}`, "yes");
  setTabPlayer(gameId, me);
  navigate(gameId, { notice });
  return true;
}

/**
 * Navigates from a tournament game's page to the user's next game. It does so even if the user is watching someone
 * else's game, because an entrant's clock runs from the start of their own game, whichever page they have open.
 * `t` is the tournament, once it has loaded. A ladder has its own navigation.
 */
export function useAutoNavigate(game: Game, seat: Seat | undefined, t: Tournament | undefined): void {
  const current = useCurrentPlayer();
  const me = seat?.me ?? current;
  const playing = !!seat && !isOver(game);
  const hasPlayed = useRef(false);
  hasPlayed.current ||= playing;
  useTask(`${playing} ${me?.id} ${t?.id}`, async (signal) => {
    const { tournamentId } = game;
    if (!tournamentId || !me) return;
    if (playing) return save("sessionStorage", `taken:${game.id}`, "yes");
    if (!t || isLadder(t)) return;
    const backAt = hasPlayed.current ? Date.now() + resultDisplayMs : Infinity;
    const notice = seat && hasPlayed.current ? describeLastGame(game, seat.mark) : undefined;
    if (!hasPlayed.current && (!isRunning(t) || !standingOf(t, me.id))) return;
    while (Date.now() < backAt) {
      await sleep(pollMs);
      // If the entry has moved between devices, some of its games belong to another player.
      const next = (await liveGames(tournamentId, me.id, maxLiveGames, signal))
        .map((live) => live.game)
        .find((live) => live?.x?.id === me.id || live?.o?.id === me.id);
      if (next && navigateToGameOnce(next.id, me, notice)) return;
    }
    navigate(tournamentId, { notice, remembered: { lastGame: seat && { gameId: game.id, side: seat.mark } } });
  });
}
