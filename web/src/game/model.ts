// All that the page knows of one game and of what it is sending. It is pure: events go in, and the next model comes
// out. Whatever is shown is read from here.

import { reasonOf, refusal } from "../api/refusals";
import { type Game, GameStatus, type Mark, type Ply, type Presence } from "../gen/tictactoe/v1/tictactoe_pb";
import { spotName } from "./notation";
import { hasStarted, isForbidden, isOver, isTaken, isWaiting, playerOf, type Spot, sameSpot, sizeOf } from "./rules";

/** Something to ask of the server. Calling off names its game, which may be the rematch, and can never lose it. */
export type Action =
  | { kind: "move"; spot: Spot; moveNumber: number; offerDraw?: boolean }
  | { kind: "acceptDraw"; moveNumber: number }
  | { kind: "resign" }
  | { kind: "callOff"; gameId: string }
  | { kind: "rematch"; gameId: string }
  | { kind: "join"; name?: string };

export interface Model {
  game?: Game;
  /** When the game's snapshot arrived. */
  arrived: number;
  /** The deadline in force, where an outage has moved that of the snapshot. */
  deadlineMs?: number;
  /** The game's moves, as far as they are known, and how long each of those took that came with a history. */
  moves: Ply[];
  timesMs: number[];
  presence?: Presence;
  /** Says that the next move is to offer a draw. */
  offering?: boolean;
  /** The game's rematch, and the game whose rematch it is. */
  next?: Game;
  previous?: Game;
  /** Says that the rematch has begun before the visitor's eyes, so that a player should be taken to it. */
  nextBegan?: boolean;
  /** These are sent one at a time, in order. */
  pending: Action[];
  /** The cell that a finger has chosen but not yet confirmed. */
  aim?: Spot;
  /** Why something was not done. Unless it is lasting, it goes when the game moves on. */
  notice?: { text: string; lasting?: boolean };
}

export type Event =
  /** A snapshot that opens a stream says when that was asked for. */
  | { type: "snapshot"; game: Game; arrived: number; asked?: number }
  | { type: "deadline"; game: Game; deadlineMs: number }
  | { type: "presence"; gameId: string; presence: Presence }
  | { type: "history"; moves: Ply[]; timesMs: number[] }
  | { type: "offering"; offering: boolean }
  /** An unsure choice is a finger's on a small cell. */
  | { type: "choose"; spot: Spot; mine?: Mark; unsure?: boolean }
  | { type: "aim"; spot?: Spot }
  | { type: "hint"; spot: Spot }
  | { type: "request"; action: Action }
  | { type: "answer"; action: Action; game?: Game; arrived: number }
  | { type: "refusal"; action: Action; error: unknown };

export function initial(notice?: string): Model {
  return { arrived: 0, moves: [], timesMs: [], pending: [], notice: notice ? { text: notice } : undefined };
}

export function update(model: Model, event: Event): Model {
  switch (event.type) {
    case "snapshot":
      return receive(model, event.game, event.arrived, event.asked);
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
      return choose(model, event.spot, event.mine, event.unsure);
    case "aim":
      return { ...model, aim: event.spot, notice: undefined };
    case "hint":
      return { ...model, aim: event.spot, notice: { text: `The computer would play ${nameIn(model, event.spot)}.` } };
    case "request":
      return model.pending.some(({ kind }) => kind === event.action.kind) ? model : enqueue(model, event.action);
    case "answer":
      return drop(event.game ? receive(model, event.game, event.arrived) : model, event.action);
    case "refusal":
      return model.pending.includes(event.action) ? refuse(model, event.action, event.error) : model;
  }
}

const enqueue = (model: Model, action: Action): Model => ({
  ...model,
  pending: [...model.pending, action],
  aim: undefined,
  notice: undefined,
});

function drop(model: Model, action: Action, why?: string): Model {
  const notice = why ? { text: why, lasting: true } : model.notice;
  return { ...model, pending: model.pending.filter((other) => other !== action), notice };
}

const tooLate = "It is too late to cancel: the game has already started.";
const nameIn = ({ game }: Model, spot: Spot): string => spotName(spot, game ? sizeOf(game) : 0);
const notPlayed = (model: Model, spot: Spot): string =>
  `Your move ${nameIn(model, spot)} was not played: the game changed before it reached the server.`;

function refuse(model: Model, action: Action, error: unknown): Model {
  const reason = reasonOf(error);
  if (action.kind === "callOff" && reason === "GAME_FULL") return drop(model, action, tooLate);
  if (action.kind === "callOff" && reason === "GAME_OVER") return drop(model, action); // The other side did so first.
  if (action.kind === "move" && ["GAME_OVER", "STALE_MOVE"].includes(reason)) {
    return drop(model, action, notPlayed(model, action.spot));
  }
  if (action.kind === "move" && reason === "FORBIDDEN_MOVE") {
    // The server's sentence begins with the cell, in a notation that may not be the visitor's.
    const text = refusal(error).replace(/^\S+/, nameIn(model, action.spot));
    return { ...drop(model, action), notice: { text } };
  }
  return drop(model, action, refusal(error));
}

/** Returns the move that is on its way, if one is. */
export const pendingSpot = (model: Model): Spot | undefined =>
  model.pending.flatMap((action) => (action.kind === "move" ? [action.spot] : []))[0];

function choose(model: Model, spot: Spot, mine: Mark | undefined, unsure?: boolean): Model {
  const { game } = model;
  if (!game || !mine || isOver(game)) return model;
  const sent = pendingSpot(model);
  const say = (text: string): Model => ({ ...model, aim: undefined, notice: { text } });
  if (sent) return sameSpot(sent, spot) ? model : say(`Your move ${nameIn(model, sent)} is still being sent.`);
  if (isWaiting(game)) return say("The game starts when an opponent joins.");
  if (game.turn !== mine) return say("It is not your turn.");
  if (isTaken(game, spot)) return say("That cell is taken.");
  // Only the server can say which rule forbids a cell, but in a strict game asking it would lose.
  if (game.rules?.strict && isForbidden(game, spot)) return say("Renju rules do not allow X to play in that cell.");
  if (unsure && !sameSpot(model.aim, spot)) return { ...model, aim: spot, notice: undefined };
  const move: Action = { kind: "move", spot, moveNumber: (game.moveCount ?? 0) + 1 };
  return enqueue({ ...model, offering: false }, model.offering ? { ...move, offerDraw: true } : move);
}

/** Takes in a snapshot of the game, of its rematch, or of the game before. Replies and streams race each other. */
function receive(model: Model, game: Game, arrived: number, asked = 0): Model {
  const shown = model.game;
  if (shown && game.id === shown.previousGameId) return { ...model, previous: game };
  if (shown && game.id !== shown.id) return receiveNext(model, game);
  // An earlier version that was asked for later means that the server has gone back to a backup.
  if (shown && game.version < shown.version && asked <= model.arrived) return model;
  if (!shown || game.version === shown.version) return { ...model, game, arrived, moves: movesOf(model, game) };
  const notice = model.notice?.lasting ? model.notice : undefined;
  const moves = game.version < shown.version ? [] : movesOf(model, game);
  const offering = model.offering && !isOver(game) && !game.drawOffer;
  return settle({ ...model, game, arrived, moves, offering, deadlineMs: undefined, aim: undefined, notice }, game);
}

/** Returns the known moves with a snapshot's last, if that follows on. After a gap a history must be asked for. */
function movesOf({ moves }: Model, { lastMove, moveCount }: Game): Ply[] {
  return lastMove && moveCount === moves.length + 1 ? [...moves, lastMove] : moves;
}

/** Says whether moves are missing, or the times that the review of a game with a clock needs. */
export function needsHistory({ game, moves, timesMs }: Model): boolean {
  const total = game?.moveCount ?? 0;
  return moves.length < total || (!!game?.rules?.clock && isOver(game) && timesMs.length < total);
}

function receiveNext(model: Model, next: Game): Model {
  if (model.next && next.version < model.next.version) return model;
  const awaited = (model.next && isWaiting(model.next)) || model.pending.some(({ kind }) => kind === "rematch");
  const notice = model.next || !isWaiting(next) ? model.notice : undefined; // A new offer clears any notice.
  return settle({ ...model, next, notice, nextBegan: model.nextBegan || (awaited && hasStarted(next)) }, next);
}

/** Drops what a snapshot has answered, so that nothing waits for a reply that is slow or lost. */
function settle(model: Model, game: Game): Model {
  let settled = model;
  for (const action of model.pending) {
    if (action.kind === "move" && (isOver(game) || (game.moveCount ?? 0) >= action.moveNumber)) {
      settled = drop(settled, action, isTaken(game, action.spot) ? undefined : notPlayed(model, action.spot));
    } else if (action.kind === "acceptDraw" && game.status === GameStatus.DRAW) {
      settled = drop(settled, action);
    } else if (action.kind === "resign" && isOver(game)) {
      settled = drop(settled, action);
    } else if (action.kind === "callOff" && action.gameId === game.id && !isWaiting(game)) {
      settled = drop(settled, action, hasStarted(game) ? tooLate : undefined);
    }
  }
  return settled;
}

export type RematchState = "none" | "unknown" | "sent" | "received" | "pending" | "begun" | "calledOff";

/** Says where the rematch of a finished game stands, for the holder of a side in it or for a spectator. */
export function rematchState(finished: Game, next: Game | undefined, mine?: Mark): RematchState {
  if (!next) return finished.rematchGameId ? "unknown" : "none";
  if (hasStarted(next)) return "begun";
  if (isOver(next)) return "calledOff";
  if (!mine) return "pending";
  return (next.x ?? next.o)?.id === playerOf(finished, mine)?.id ? "sent" : "received";
}
