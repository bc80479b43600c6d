// Automatically navigates an entrant to each of their games when it starts, and back to the standings when it ends.

import { useRef } from "preact/hooks";
import { useCurrentPlayer } from "../api/keyring";
import type { Seat } from "../api/seats";
import { isOver } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { sleep } from "../lib/async";
import { useTask } from "../ui/hooks";
import { navigate } from "../ui/route";
import { noteOpened, openNewGame, ownGameIds } from "./nextGame";
import { describeLastGame } from "./outcome";
import { isLadder, isRunning, standingOf } from "./state";

/** How long a finished game stays on screen, unless the next game starts sooner. */
const resultDisplayMs = 4000;
const pollMs = 700;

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
    if (playing) return noteOpened(game.id);
    if (!t || isLadder(t)) return;
    const backAt = hasPlayed.current ? Date.now() + resultDisplayMs : Infinity;
    const notice = seat && hasPlayed.current ? describeLastGame(game, seat.mark) : undefined;
    if (!hasPlayed.current && (!isRunning(t) || !standingOf(t, me.id))) return;
    while (Date.now() < backAt) {
      await sleep(pollMs);
      const [nextId] = await ownGameIds(tournamentId, me, signal);
      if (nextId && openNewGame(nextId, { notice, player: me })) return;
    }
    navigate(tournamentId, { notice, remembered: { lastGame: seat && { gameId: game.id, side: seat.mark } } });
  });
}
