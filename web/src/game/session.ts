// Connects the model of a game to the server.

import { useReducer } from "preact/hooks";
import { changes, type Me } from "../api/keyring";
import { become, callAs, opponentFor, type Seat, seatsIn, sit, sitterIn } from "../api/players";
import { reasonOf } from "../api/refusals";
import { api, ask } from "../api/server";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { useTask } from "../ui/hooks";
import { go } from "../ui/route";
import { inMs } from "./clock";
import { follow } from "./follow";
import { type Action, type Event, initial, type Model, needsHistory, update } from "./model";
import { isCancelled, isWaiting } from "./rules";

export interface Session {
  model: Model;
  dispatch(event: Event): void;
  /** This browser's seats in the game, this tab's first. */
  seats: Seat[];
  /** Why the game cannot be followed, if it cannot. */
  problem: string;
}

const nothingFollows = (game: Game): boolean => isCancelled(game) || game.rematchGameId !== "";

export function useSession(id: string, notice: string | undefined, onMissing: () => void): Session {
  const [model, dispatch] = useReducer(update, initial(notice));
  const { game, next, previous, pending, nextBegan } = model;
  changes.use();
  const seats = game ? seatsIn(game) : [];
  // One who is offered a rematch has a seat only in the game before.
  const me = (seats[0] ?? (previous && seatsIn(previous)[0]))?.me;

  const watcherId = (me ?? sitterIn(id))?.id;
  const problem = useTask(watcherId, (signal) =>
    follow(id, watcherId, nothingFollows, signal, dispatch).catch((error) => {
      if (reasonOf(error) !== "GAME_NOT_FOUND") throw error;
      onMissing();
    }),
  );
  useTask(game?.id, async () => game && history.replaceState(history.state, "", `./${game.id}`));

  useTask(needsHistory(model) && game?.version, async (signal) => {
    if (!needsHistory(model)) return;
    const status = await ask(signal, (options) => api.getStatus({ gameId: id, includeMoves: true }, options));
    dispatch({ type: "history", moves: status.moves, timesMs: status.moveTimes.map(inMs) });
  });

  const nextId = game?.rematchGameId;
  useTask(
    nextId,
    async (signal) => nextId && follow(nextId, watcherId, (rematch) => !isWaiting(rematch), signal, dispatch),
  );

  const previousId = game?.seatReserved && game.previousGameId;
  useTask(previousId, async (signal) => {
    if (!previousId) return;
    const status = await ask(signal, (options) => api.getStatus({ gameId: previousId }, options));
    if (status.game) dispatch({ type: "snapshot", game: status.game, arrived: performance.now() });
  });

  const [action] = pending;
  useTask(action, async (signal) => {
    if (!action || !game) return;
    try {
      dispatch({ type: "answer", action, game: await send(action, game.id, me, signal), arrived: performance.now() });
    } catch (error) {
      if (!signal.aborted) dispatch({ type: "refusal", action, error });
    }
  });

  useTask(nextBegan, async () => {
    if (!nextBegan || !next || !me) return;
    sit(next.id, me);
    go(next.id, model.notice?.lasting ? model.notice.text : undefined);
  });

  return { model, dispatch, seats, problem };
}

/** Carries an action out, and returns the game that it has changed. */
async function send(
  action: Action,
  gameId: string,
  me: Me | undefined,
  signal: AbortSignal,
): Promise<Game | undefined> {
  if (action.kind === "join") {
    const joiner = me ? await opponentFor(me, signal) : await become(action.name, signal);
    sit(gameId, joiner);
    return (await callAs(joiner, signal, (options) => api.joinGame({ gameId }, options))).game;
  }
  if (!me) throw new Error("the server no longer recognizes your player key");
  const { game } = await callAs<{ game?: Game }>(me, signal, (options) => {
    switch (action.kind) {
      case "move":
        return api.move(
          { gameId, ...action.spot, moveNumber: action.moveNumber, offerDraw: action.offerDraw },
          options,
        );
      case "acceptDraw":
        return api.acceptDraw({ gameId, moveNumber: action.moveNumber }, options);
      case "resign":
        return api.resign({ gameId }, options);
      case "callOff":
        return api.resign({ gameId: action.gameId, onlyIfWaiting: true }, options);
      case "rematch":
        return api.rematch({ gameId: action.gameId }, options);
    }
  });
  if (game) sit(game.id, me);
  return game;
}
