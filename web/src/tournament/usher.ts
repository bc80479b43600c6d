// Takes an entrant to each of their games as it starts, and back to the standings after it.

import { useRef } from "preact/hooks";
import { type Me, useOwn } from "../api/keyring";
import { type Seat, sit } from "../api/players";
import { ask, sleep } from "../api/server";
import { isOver } from "../game/rules";
import { detail, headline } from "../game/words";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../lib/phrase";
import { load, save } from "../lib/storage";
import { useTask } from "../ui/hooks";
import { go } from "../ui/route";
import { liveGames, tournaments } from "./calls";
import { isRunning, standingOf } from "./words";

/** How long the end of a game stays in view, unless the next has started. */
const lingerMs = 4000;
const pollMs = 700;

/** Goes to a game once, so that one who has come away from it on purpose can stay away. */
export function takeTo(gameId: string, me: Me, notice?: string): boolean {
  if (load("sessionStorage", `taken:${gameId}`)) return false;
  save("sessionStorage", `taken:${gameId}`, "yes");
  sit(gameId, me);
  go(gameId, notice);
  return true;
}

/** Is for the page of any game. In a tournament an entrant's clock runs from the start, wherever they are looking. */
export function useUsher(game: Game, seat: Seat | undefined): void {
  const own = useOwn();
  const me = seat?.me ?? own;
  const playing = !!seat && !isOver(game);
  const hasPlayed = useRef(false);
  hasPlayed.current ||= playing;
  useTask(`${playing} ${me?.id}`, async (signal) => {
    const { tournamentId } = game;
    if (!tournamentId || !me) return;
    if (playing) return save("sessionStorage", `taken:${game.id}`, "yes");
    const backAt = hasPlayed.current ? Date.now() + lingerMs : Infinity;
    const ending = asText([...headline(game, seat?.mark), ". ", ...detail(game, seat?.mark)]);
    const notice = hasPlayed.current ? `Your last game: ${ending}` : undefined;
    if (!hasPlayed.current) {
      const { tournament } = await ask(signal, (options) => tournaments.getTournament({ tournamentId }, options));
      if (!tournament || !isRunning(tournament) || !standingOf(tournament, me.id)) return;
    }
    while (Date.now() < backAt) {
      await sleep(pollMs);
      const next = (await liveGames(tournamentId, me.id, 1, signal))[0]?.game;
      if (next && takeTo(next.id, me, notice)) return;
    }
    go(tournamentId, notice);
  });
}
