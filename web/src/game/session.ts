// Connects the model of a game to the server.

import { useReducer } from "preact/hooks";
import { reasonOf } from "../api/errors";
import { playerChanges, type SavedPlayer } from "../api/keyring";
import { callAs, ensurePlayer, opponentFor, type Seat, seatsIn, setTabPlayer, tabPlayer } from "../api/players";
import { api, callWithRetry } from "../api/server";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { useTask } from "../ui/hooks";
import { navigate } from "../ui/route";
import { inMs } from "./clock";
import { follow } from "./follow";
import { type Action, type Event, initial, type Model, needsHistory, update } from "./model";
import { isCanceled, isWaiting } from "./rules";

export interface Session {
  model: Model;
  dispatch(event: Event): void;
  /** The seats that this browser's players hold in the game, with this tab's seat first. */
  seats: Seat[];
  /** The error message if the game cannot be watched, or "". */
  errorText: string;
}

const isFinalSnapshot = (game: Game): boolean => isCanceled(game) || game.rematchGameId !== "";

export function useSession(id: string, notice: string | undefined, onMissing: () => void): Session {
  const [model, dispatch] = useReducer(update, initial(notice));
  const { game, next, previous, pending, rematchStarted } = model;
  playerChanges.use();
  const seats = game ? seatsIn(game) : [];
  // A player who is offered a rematch has a seat only in the previous game.
  const me = (seats[0] ?? (previous && seatsIn(previous)[0]))?.me;

  const watcherId = (me ?? tabPlayer(id))?.id;
  const errorText = useTask(watcherId, (signal) =>
    follow(id, watcherId, isFinalSnapshot, signal, dispatch).catch((error) => {
      if (reasonOf(error) !== "GAME_NOT_FOUND") throw error;
      onMissing();
    }),
  );
  useTask(game?.id, async () => game && history.replaceState(history.state, "", `./${game.id}`));

  useTask(needsHistory(model) && game?.version, async (signal) => {
    if (!needsHistory(model)) return;
    const status = await callWithRetry(signal, (options) => api.getStatus({ gameId: id, includeMoves: true }, options));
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
    const status = await callWithRetry(signal, (options) => api.getStatus({ gameId: previousId }, options));
    if (status.game) dispatch({ type: "snapshot", game: status.game, arrived: performance.now() });
  });

  const [action] = pending;
  useTask(action, async (signal) => {
    if (!action || !game) return;
    try {
      dispatch({ type: "response", action, game: await send(action, game.id, me, signal), arrived: performance.now() });
    } catch (error) {
      if (!signal.aborted) dispatch({ type: "error", action, error });
    }
  });

  useTask(rematchStarted, async () => {
    if (!rematchStarted || !next || !me) return;
    setTabPlayer(next.id, me);
    navigate(next.id, model.notice?.persistent ? model.notice.text : undefined);
  });

  return { model, dispatch, seats, errorText };
}

/** Sends an action to the server, and returns the updated game. */
async function send(
  action: Action,
  gameId: string,
  me: SavedPlayer | undefined,
  signal: AbortSignal,
): Promise<Game | undefined> {
  if (action.kind === "join") {
    const joiner = me ? await opponentFor(me, signal) : await ensurePlayer(action.name, signal);
    setTabPlayer(gameId, joiner);
    return (await callAs(joiner, signal, (options) => api.joinGame({ gameId }, options))).game;
  }
  if (!me) throw new Error("the server no longer recognizes your player key");
  const { game } = await callAs<{ game?: Game }>(me, signal, (options) => {
    switch (action.kind) {
      case "move":
        return api.move(
          { gameId, ...action.cell, moveNumber: action.moveNumber, offerDraw: action.offerDraw },
          options,
        );
      case "acceptDraw":
        return api.acceptDraw({ gameId, moveNumber: action.moveNumber }, options);
      case "resign":
        return api.resign({ gameId }, options);
      case "cancel":
        return api.resign({ gameId: action.gameId, onlyIfWaiting: true }, options);
      case "rematch":
        return api.rematch({ gameId: action.gameId }, options);
    }
  });
  if (game) setTabPlayer(game.id, me);
  return game;
}
