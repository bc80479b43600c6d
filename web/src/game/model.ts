// The state of one game and of the requests being sent for it. `update` is a pure reducer: it takes a model and an
// event, and returns the next model. The game page renders from this state.

import { errorMessage, reasonOf } from "../api/errors";
import { type Game, GameStatus, type Mark, type Ply, type Presence } from "../gen/tictactoe/v1/tictactoe_pb";
import { cellName } from "./notation";
import { type Cell, hasStarted, isForbidden, isOver, isTaken, isWaiting, playerOf, sameCell, sizeOf } from "./rules";

/**
 * A request to the server. A cancel action has a `gameId`, because it can cancel either this game or its rematch.
 * Unlike resigning, canceling never counts as a loss.
 */
export type Action =
  | { kind: "move"; cell: Cell; moveNumber: number; offerDraw?: boolean }
  | { kind: "acceptDraw"; moveNumber: number }
  | { kind: "resign" }
  | { kind: "cancel"; gameId: string }
  | { kind: "rematch"; gameId: string }
  | { kind: "join"; name?: string };

export interface Model {
  game?: Game;
  /** The time at which the game's snapshot arrived, from performance.now(). */
  arrived: number;
  /** The current deadline. It is later than the snapshot's deadline if there has been an outage. */
  deadlineMs?: number;
  /** The moves known so far. */
  moves: Ply[];
  /** The duration of each move. Only a "history" event provides durations, so this can be shorter than `moves`. */
  timesMs: number[];
  presence?: Presence;
  /** Whether the next move will offer a draw. */
  offering?: boolean;
  /** This game's rematch. */
  next?: Game;
  /** The earlier game, if this game is a rematch. */
  previous?: Game;
  /** Whether the rematch started while this page was open. If so, a player is taken to the rematch's page. */
  rematchStarted?: boolean;
  /** The queued actions, which are sent one at a time, in order. */
  pending: Action[];
  /** The cell that is selected, by a tap or a hint, but not yet confirmed. */
  selected?: Cell;
  /** A message for the user, such as why an action failed. The next game version clears it, unless it is persistent. */
  notice?: { text: string; persistent?: boolean };
}

export type Event =
  /** The first snapshot of a stream has `requestedAt`, the time at which the stream was requested. */
  | { type: "snapshot"; game: Game; arrived: number; requestedAt?: number }
  | { type: "deadline"; game: Game; deadlineMs: number }
  | { type: "presence"; gameId: string; presence: Presence }
  | { type: "history"; moves: Ply[]; timesMs: number[] }
  | { type: "offering"; offering: boolean }
  /** `needsConfirmation` is set for a tap on a small cell. */
  | { type: "choose"; cell: Cell; mySide?: Mark; needsConfirmation?: boolean }
  | { type: "select"; cell?: Cell }
  | { type: "hint"; cell: Cell }
  | { type: "request"; action: Action }
  | { type: "response"; action: Action; game?: Game; arrived: number }
  | { type: "error"; action: Action; error: unknown };

export function initial(notice?: string): Model {
  return { arrived: 0, moves: [], timesMs: [], pending: [], notice: notice ? { text: notice } : undefined };
}

export function update(model: Model, event: Event): Model {
  switch (event.type) {
    case "snapshot":
      return receive(model, event.game, event.arrived, event.requestedAt);
    case "deadline":
      return event.game.id === model.game?.id && event.game.version === model.game.version
        ? { ...model, deadlineMs: event.deadlineMs }
        : model;
    case "presence":
      return event.gameId === model.game?.id ? { ...model, presence: event.presence } : model;
    case "history":
      return { ...model, moves: event.moves.slice(0, model.game?.moveCount), timesMs: event.timesMs };
    case "offering":
      return { ...model, offering: event.offering, notice: undefined };
    case "choose":
      return choose(model, event.cell, event.mySide, event.needsConfirmation);
    case "select":
      return { ...model, selected: event.cell, notice: undefined };
    case "hint":
      return {
        ...model,
        selected: event.cell,
        notice: { text: `The computer would play ${nameIn(model, event.cell)}.` },
      };
    case "request":
      return model.pending.some(({ kind }) => kind === event.action.kind) ? model : enqueue(model, event.action);
    case "response":
      return dequeue(event.game ? receive(model, event.game, event.arrived) : model, event.action);
    case "error":
      return model.pending.includes(event.action) ? handleError(model, event.action, event.error) : model;
  }
}

const enqueue = (model: Model, action: Action): Model => ({
  ...model,
  pending: [...model.pending, action],
  selected: undefined,
  notice: undefined,
});

function dequeue(model: Model, action: Action, message?: string): Model {
  const notice = message ? { text: message, persistent: true } : model.notice;
  return { ...model, pending: model.pending.filter((other) => other !== action), notice };
}

const tooLateMessage = "It is too late to cancel: the game has already started.";
const nameIn = ({ game }: Model, cell: Cell): string => cellName(cell, game ? sizeOf(game) : 0);
const notPlayedMessage = (model: Model, cell: Cell): string =>
  `Your move ${nameIn(model, cell)} was not played: the game changed before it reached the server.`;

function handleError(model: Model, action: Action, error: unknown): Model {
  const reason = reasonOf(error);
  if (action.kind === "cancel" && reason === "GAME_FULL") return dequeue(model, action, tooLateMessage);
  if (action.kind === "cancel" && reason === "GAME_OVER") return dequeue(model, action); // The opponent canceled first.
  if (action.kind === "move" && ["GAME_OVER", "STALE_MOVE"].includes(reason)) {
    return dequeue(model, action, notPlayedMessage(model, action.cell));
  }
  if (action.kind === "move" && reason === "FORBIDDEN_MOVE") {
    // The server's message starts with the cell's name, which might not be in the user's notation.
    const text = errorMessage(error).replace(/^\S+/, nameIn(model, action.cell));
    return { ...dequeue(model, action), notice: { text } };
  }
  return dequeue(model, action, errorMessage(error));
}

/** Returns the cell of the move that is being sent, if any. */
export const pendingCell = (model: Model): Cell | undefined =>
  model.pending.flatMap((action) => (action.kind === "move" ? [action.cell] : []))[0];

function choose(model: Model, cell: Cell, mySide: Mark | undefined, needsConfirmation?: boolean): Model {
  const { game } = model;
  if (!game || !mySide || isOver(game)) return model;
  const sent = pendingCell(model);
  const withNotice = (text: string): Model => ({ ...model, selected: undefined, notice: { text } });
  if (sent) return sameCell(sent, cell) ? model : withNotice(`Your move ${nameIn(model, sent)} is still being sent.`);
  if (isWaiting(game)) return withNotice("The game starts when an opponent joins.");
  if (game.turn !== mySide) return withNotice("It is not your turn.");
  if (isTaken(game, cell)) return withNotice("That cell is taken.");
  // A forbidden move is normally sent, so that the server's error names the rule. In a strict game, that would lose
  // the game, so reject the move here.
  if (game.rules?.strict && isForbidden(game, cell))
    return withNotice("Renju rules do not allow X to play in that cell.");
  if (needsConfirmation && !sameCell(model.selected, cell)) return { ...model, selected: cell, notice: undefined };
  const move: Action = { kind: "move", cell, moveNumber: (game.moveCount ?? 0) + 1 };
  return enqueue({ ...model, offering: false }, model.offering ? { ...move, offerDraw: true } : move);
}

/** Applies a snapshot of the game, its rematch or the previous game. Responses and streams can arrive in any order. */
function receive(model: Model, game: Game, arrived: number, requestedAt = 0): Model {
  const shown = model.game;
  if (shown && game.id === shown.previousGameId) return { ...model, previous: game };
  if (shown && game.id !== shown.id) return receiveRematch(model, game);
  // An older version is normally just a late message, so ignore it. But if it was requested after the displayed
  // snapshot arrived, it cannot be late: the server has been restored from a backup.
  if (shown && game.version < shown.version && requestedAt <= model.arrived) return model;
  if (!shown || game.version === shown.version) return { ...model, game, arrived, moves: withLastMove(model, game) };
  const notice = model.notice?.persistent ? model.notice : undefined;
  const moves = game.version < shown.version ? [] : withLastMove(model, game);
  const offering = model.offering && !isOver(game) && !game.drawOffer;
  return settle({ ...model, game, arrived, moves, offering, deadlineMs: undefined, selected: undefined, notice }, game);
}

/**
 * Returns the known moves, followed by the snapshot's last move if that move comes next. If moves are missing between
 * them, the last move is not added, and the history must be fetched.
 */
function withLastMove({ moves }: Model, { lastMove, moveCount }: Game): Ply[] {
  return lastMove && moveCount === moves.length + 1 ? [...moves, lastMove] : moves;
}

/** Reports whether moves are missing, or whether a finished game with a clock is missing its move times. */
export function needsHistory({ game, moves, timesMs }: Model): boolean {
  const total = game?.moveCount ?? 0;
  return moves.length < total || (!!game?.rules?.clock && isOver(game) && timesMs.length < total);
}

function receiveRematch(model: Model, next: Game): Model {
  if (model.next && next.version < model.next.version) return model;
  const awaited = (model.next && isWaiting(model.next)) || model.pending.some(({ kind }) => kind === "rematch");
  const notice = model.next || !isWaiting(next) ? model.notice : undefined; // A new offer clears any notice.
  return settle(
    { ...model, next, notice, rematchStarted: model.rematchStarted || (awaited && hasStarted(next)) },
    next,
  );
}

/**
 * Removes the pending actions whose outcome a snapshot shows, so that the queue does not wait for a slow or lost
 * response.
 */
function settle(model: Model, game: Game): Model {
  let settled = model;
  for (const action of model.pending) {
    if (action.kind === "move" && (isOver(game) || (game.moveCount ?? 0) >= action.moveNumber)) {
      settled = dequeue(settled, action, isTaken(game, action.cell) ? undefined : notPlayedMessage(model, action.cell));
    } else if (action.kind === "acceptDraw" && game.status === GameStatus.DRAW) {
      settled = dequeue(settled, action);
    } else if (action.kind === "resign" && isOver(game)) {
      settled = dequeue(settled, action);
    } else if (action.kind === "cancel" && action.gameId === game.id && !isWaiting(game)) {
      settled = dequeue(settled, action, hasStarted(game) ? tooLateMessage : undefined);
    }
  }
  return settled;
}

/** "unknown" means that a rematch exists but is not loaded yet. "pending" is an offer as a spectator sees it. */
export type RematchState = "none" | "unknown" | "sent" | "received" | "pending" | "started" | "canceled";

/**
 * Returns the state of a finished game's rematch for the player of side `mySide`, or for a spectator if that is unset.
 */
export function rematchState(finished: Game, next: Game | undefined, mySide?: Mark): RematchState {
  if (!next) return finished.rematchGameId ? "unknown" : "none";
  if (hasStarted(next)) return "started";
  if (isOver(next)) return "canceled";
  if (!mySide) return "pending";
  return (next.x ?? next.o)?.id === playerOf(finished, mySide)?.id ? "sent" : "received";
}
