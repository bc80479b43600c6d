// Starts a game from the home page, and undoes that if the user cancels.

import { useState } from "preact/hooks";
import { errorMessage, reasonOf } from "../api/errors";
import type { SavedPlayer } from "../api/keyring";
import { callAs, ensurePlayer } from "../api/players";
import { setTabPlayer } from "../api/seats";
import { api, callSlowMethod } from "../api/server";
import { withExclusiveMatchmaking } from "../api/tabs";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { neverAborted } from "../lib/async";
import { randomId } from "../lib/random";
import { type TaskRunner, useTaskRunner } from "../ui/hooks";
import { navigate, route } from "../ui/route";

type CreateRequest = Parameters<typeof api.createGame>[0];
type MatchRequest = Parameters<typeof api.findMatch>[0];

/** Each method takes a function that reads the settings, so that the form shows an error in them like any other. */
export interface Starter {
  /** The name that the user has typed, if any. */
  name?: string;
  setName(name: string): void;
  runner: TaskRunner;
  isMatchmaking: boolean;
  createGame(settings: () => CreateRequest): void;
  findOpponent(rules: () => MatchRequest["rules"]): void;
}

function openGame(me: SavedPlayer, game: Game, notice?: string): void {
  setTabPlayer(game.id, me);
  navigate(game.id, { notice });
}

/**
 * Ensures that a request creates no game from now on, and cancels any game that it has created. Returns that game if it
 * has already started. CancelFindMatch does the first step for CreateGame too, because they share their request IDs.
 */
async function undoRequest(me: SavedPlayer, requestId: string): Promise<Game | undefined> {
  const { game } = await callAs(me, neverAborted, (options) => api.cancelFindMatch({ requestId }, options));
  if (!game) return undefined;
  try {
    await callAs(me, neverAborted, (options) => api.resign({ gameId: game.id, onlyIfWaiting: true }, options));
    return undefined;
  } catch (error) {
    if (reasonOf(error) !== "GAME_FULL") throw error;
    return game;
  }
}

export function useStarter(): Starter {
  const [name, setName] = useState<string>();
  const [wasMatchmaking, setWasMatchmaking] = useState(false);
  const runner = useTaskRunner();

  async function start(
    signal: AbortSignal,
    tooLateNotice: string,
    request: (me: SavedPlayer, requestId: string) => Promise<Game | undefined>,
  ): Promise<void> {
    const { entry } = route.get();
    const me = await ensurePlayer(name, signal);
    setName(undefined);
    const requestId = randomId();
    async function undo(): Promise<void> {
      const started = await undoRequest(me, requestId);
      // On any other screen, the banner shows the game if it needs the user.
      if (started && route.get().entry === entry) openGame(me, started, tooLateNotice);
    }
    try {
      const game = await request(me, requestId);
      if (game) openGame(me, game);
    } catch (error) {
      if (signal.aborted) undo().catch((failure) => runner.setErrorText(errorMessage(failure)));
      throw error;
    }
  }

  function createGame(settings: () => CreateRequest): void {
    runner.run(async (signal) => {
      setWasMatchmaking(false);
      const request = settings();
      await start(signal, "The game started just before you canceled.", async (me, requestId) => {
        return (await callAs(me, signal, (options) => api.createGame({ ...request, requestId }, options))).game;
      });
    });
  }

  function onMovedToOtherTab(): void {
    runner.cancel();
    runner.setErrorText("Matchmaking has moved to another tab. All tabs in this browser share one player.");
  }

  function findOpponent(readRules: () => MatchRequest["rules"]): void {
    runner.run(async (signal) => {
      setWasMatchmaking(true);
      const rules = readRules();
      await start(signal, "An opponent was found just before you canceled.", async (me, requestId) => {
        // Each attempt has the same request ID, so the player keeps their position in the queue.
        const find = () =>
          callAs(me, signal, (options) => api.findMatch({ rules, requestId }, options), callSlowMethod);
        return (await withExclusiveMatchmaking(onMovedToOtherTab, find)).game;
      });
    });
  }

  return { name, setName, runner, isMatchmaking: runner.busy && wasMatchmaking, createGame, findOpponent };
}
