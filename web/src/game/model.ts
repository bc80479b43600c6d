// The state of one game and of the requests being sent for it. `update` is a pure reducer: it takes a model and an
// event, and returns the next model. The game page renders from this state.

import type { Trouble } from "../api/connection";
import { type Game, type Mark, type Ply, type Presence, Swap2Step } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Action, type Outcome, outcomeInSnapshot, outcomeOfError } from "./actions";
import { type Draft, hasStoneAt, toggleStone } from "./draft";
import { lookFor, lookOf, sideName } from "./look";
import { cellName } from "./notation";
import { type Cell, hasStarted, isForbidden, isOver, isTaken, isWaiting, sameCell } from "./rules";
import { currentStep } from "./swap2";

/** An action that the user must confirm. */
export type Question = "resign" | "cancel" | "playBoth";

/** The part of the model that survives a reload. */
export interface Saved {
  /** The queued actions, which are sent one at a time, in order. */
  pending: Action[];
  /** The number of the latest move that is known to have offered a draw. */
  drawOfferMove?: number;
  /** The stones of a Swap2 step. They are kept until a snapshot shows that the step is over. */
  draft?: Draft;
}

export interface Model extends Saved {
  game?: Game;
  /** The time at which the game's snapshot arrived, from performance.now(). */
  arrived: number;
  /** The current deadline. It is later than the snapshot's deadline if there has been an outage. */
  deadlineMs?: number;
  /** Set while the game's stream is not working. `sinceMs` is the server time at which that was noticed. */
  outage?: { trouble: Trouble; sinceMs: number };
  /** The moves known so far. */
  moves: Ply[];
  /** The duration of each move. Only a "history" event provides durations, so this can be shorter than `moves`. */
  timesMs: number[];
  /** The duration of each step of Swap2, from the same event. */
  stepTimesMs?: number[];
  presence?: Presence;
  /** Whether the next move will offer a draw. */
  offering?: boolean;
  /** This game's latest rematch. */
  next?: Game;
  /** The IDs of earlier rematches, which a new offer has replaced. */
  replacedIds: string[];
  /** Whether the rematch started while this page was open. If so, a player is taken to the rematch's page. */
  rematchStarted?: boolean;
  /** The cell that is selected, by a tap or a hint, but not yet confirmed. */
  selected?: Cell;
  question?: Question;
  /**
   * A message about the user's last action. The user's next action clears it, and so does any change to the game. An
   * error can arrive before the change that caused it, so a notice with `awaitsChange` survives one change.
   */
  notice?: { text: string; isError?: boolean; awaitsChange?: boolean };
}

export type Event =
  /** The first snapshot of a stream has `requestedAt`, the time at which the stream was requested. */
  | { type: "snapshot"; game: Game; arrived: number; requestedAt?: number }
  | { type: "deadline"; game: Game; deadlineMs: number }
  | { type: "presence"; gameId: string; presence: Presence }
  | { type: "connection"; trouble?: Trouble; nowMs: number }
  | { type: "history"; moves: Ply[]; timesMs: number[]; stepTimesMs?: number[] }
  | { type: "offering"; offering: boolean }
  /** `needsConfirmation` is set for a tap on a small cell. */
  | { type: "choose"; cell: Cell; mySide?: Mark; needsConfirmation?: boolean }
  | { type: "select"; cell?: Cell }
  | { type: "draft"; draft?: Draft }
  | { type: "hint"; cell: Cell }
  | { type: "ask"; question?: Question }
  /** Shows an error that is not from a queued action. Without `text`, it clears the notice. */
  | { type: "notice"; text?: string }
  | { type: "request"; action: Action }
  | { type: "response"; action: Action; game?: Game; arrived: number }
  | { type: "error"; action: Action; error: unknown };

export function initial(notice?: string, saved: Saved = { pending: [] }): Model {
  return {
    ...saved,
    arrived: 0,
    moves: [],
    timesMs: [],
    replacedIds: [],
    notice: notice ? { text: notice } : undefined,
  };
}

/** Returns the state to save. An action might be sent much later, so it is kept only if it names a move or step. */
export function toSaved({ pending, drawOfferMove, draft }: Model): Saved {
  return { pending: pending.filter((action) => "moveNumber" in action || "step" in action), drawOfferMove, draft };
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
    case "connection":
      if (event.trouble === model.outage?.trouble) return model;
      return {
        ...model,
        outage: event.trouble && { trouble: event.trouble, sinceMs: model.outage?.sinceMs ?? event.nowMs },
      };
    case "history": {
      const { moves, timesMs, stepTimesMs } = event;
      return { ...model, moves: moves.slice(0, model.game?.moveCount), timesMs, stepTimesMs };
    }
    case "offering":
      return { ...afterInput(model), offering: event.offering };
    case "choose":
      return choose(model, event.cell, event.mySide, event.needsConfirmation);
    case "select":
      return { ...afterInput(model), selected: event.cell };
    case "draft":
      return { ...afterInput(model), draft: event.draft };
    case "hint":
      return {
        ...afterInput(model),
        selected: event.cell,
        notice: { text: `The computer would play ${nameIn(model, event.cell)}.` },
      };
    case "ask":
      return { ...afterInput(model), question: event.question };
    case "notice":
      return withError(model, event.text);
    case "request":
      return model.pending.some(({ kind }) => kind === event.action.kind)
        ? afterInput(model)
        : enqueue(model, event.action);
    case "response":
      return dequeue(event.game ? receive(model, event.game, event.arrived) : model, event.action, {});
    case "error":
      return handleError(model, event.action, event.error);
  }
}

/** Clears everything that belongs to the user's previous input. */
const afterInput = (model: Model): Model => ({ ...model, selected: undefined, question: undefined, notice: undefined });

const withError = (model: Model, text?: string): Model => ({
  ...afterInput(model),
  notice: text ? { text, isError: true } : undefined,
});

const enqueue = (model: Model, action: Action): Model => ({
  ...afterInput(model),
  pending: [...model.pending, action],
});

function dequeue(model: Model, action: Action, { failure, awaitsChange }: Outcome): Model {
  const notice = failure ? { text: failure, isError: true, awaitsChange } : model.notice;
  return { ...model, pending: model.pending.filter((other) => other !== action), notice };
}

const nameIn = ({ game }: Model, cell: Cell): string => cellName(cell, game ? lookOf(game) : lookFor());

function handleError(model: Model, action: Action, error: unknown): Model {
  if (!model.game || !model.pending.includes(action)) return model;
  const outcome = outcomeOfError(action, model.game, error);
  // A draw offer is part of a move, so the offer of a rejected move goes with the next one.
  const offering = model.offering || (action.kind === "move" && action.offerDraw);
  return dequeue({ ...model, offering }, action, outcome);
}

/** Returns the cell of the move that is being sent, if any. */
export const pendingCell = (model: Model): Cell | undefined =>
  model.pending.flatMap((action) => (action.kind === "move" ? [action.cell] : []))[0];

function choose(model: Model, cell: Cell, mySide: Mark | undefined, needsConfirmation?: boolean): Model {
  const { game } = model;
  if (!game || !mySide || isOver(game)) return model;
  const sent = pendingCell(model);
  if (sent && sameCell(sent, cell)) return model;
  if (sent) return withError(model, `Your move ${nameIn(model, sent)} is still being sent.`);
  if (model.pending.some(({ kind }) => kind === "opening")) return withError(model, "Your step is still being sent.");
  if (isWaiting(game)) return withError(model, "The game starts when an opponent joins.");
  if (game.turn !== mySide) return withError(model, "It is not your turn.");
  const step = currentStep(game);
  const draft = draftOf(model, mySide);
  if (step === Swap2Step.CHOOSE) return withError(model, "Use the buttons to choose a side first.");
  if (step && !draft) return model; // A stray tap must not replace the buttons for the choice.
  if (isTaken(game, cell)) return withError(model, "That cell is taken.");
  if (draft) return arrange(model, draft, cell, needsConfirmation);
  // A forbidden move is normally sent, so that the server's error names the rule. In a strict game, that would lose
  // the game, so reject the move here.
  if (game.rules?.strict && isForbidden(game, cell)) {
    return withError(model, `Renju rules do not allow ${sideName(mySide, game.rules)} to play in that cell.`);
  }
  if (needsConfirmation && !sameCell(model.selected, cell)) return { ...afterInput(model), selected: cell };
  const move: Action = { kind: "move", cell, moveNumber: (game.moveCount ?? 0) + 1 };
  return enqueue({ ...model, offering: false }, model.offering ? { ...move, offerDraw: true } : move);
}

/** Returns the stones that the player of side `mySide` is arranging, if they are. The first step needs no choice. */
export function draftOf({ game, draft }: Model, mySide?: Mark): Draft | undefined {
  const step = game && game.turn === mySide ? currentStep(game) : undefined;
  if (!step) return undefined;
  return draft ?? (step === Swap2Step.PLACE_THREE ? { step, stones: [] } : undefined);
}

function arrange(model: Model, draft: Draft, cell: Cell, needsConfirmation?: boolean): Model {
  const onlySelects = needsConfirmation && !sameCell(model.selected, cell) && !hasStoneAt(draft, cell);
  return { ...afterInput(model), ...(onlySelects ? { selected: cell } : { draft: toggleStone(draft, cell) }) };
}

/** Applies a snapshot of the game or of its rematch. Responses and streams can arrive in any order. */
function receive(model: Model, game: Game, arrived: number, requestedAt = 0): Model {
  const shown = model.game;
  if (shown && game.id !== shown.id) return receiveRematch(model, game);
  // An older version is normally just a late message, so ignore it. But if it was requested after the displayed
  // snapshot arrived, it cannot be late: the server has been restored from a backup.
  if (shown && game.version < shown.version && requestedAt <= model.arrived) return model;
  const moves = shown && game.version < shown.version ? [] : withLastMove(model, game);
  const drawOfferMove = game.drawOffer ? game.moveCount : model.drawOfferMove;
  const draft = model.draft?.step === currentStep(game) ? model.draft : undefined;
  const received = { ...model, game, arrived, moves, drawOfferMove, draft };
  return settle(shown && game.version !== shown.version ? afterChange(received, shown, game) : received, game);
}

/** Clears everything that belongs to an earlier version of the game. */
function afterChange(model: Model, before: Game, game: Game): Model {
  const phaseChanged = isOver(game) || isWaiting(game) !== isWaiting(before);
  const isReplaced = before.rematchGameId !== "" && before.rematchGameId !== game.rematchGameId;
  const { presence } = model;
  const sidesChanged = before.swap2?.opener !== game.swap2?.opener;
  return {
    ...model,
    presence: presence && sidesChanged ? { ...presence, x: presence.o, o: presence.x } : presence,
    deadlineMs: undefined,
    selected: undefined,
    question: phaseChanged ? undefined : model.question,
    offering: model.offering && !isOver(game) && !game.drawOffer,
    next: model.next?.id === game.rematchGameId ? model.next : undefined,
    replacedIds: isReplaced ? [...model.replacedIds, before.rematchGameId] : model.replacedIds,
    notice: model.notice?.awaitsChange ? { ...model.notice, awaitsChange: false } : undefined,
  };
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
  const known = model.next?.id === next.id ? model.next : undefined;
  if (model.replacedIds.includes(next.id) || (known && next.version < known.version)) return model;
  const awaited = (known && isWaiting(known)) || model.pending.some(({ kind }) => kind === "rematch");
  return settle({ ...model, next, rematchStarted: model.rematchStarted || (awaited && hasStarted(next)) }, next);
}

/** Removes the pending actions whose outcome a snapshot shows. */
function settle(model: Model, game: Game): Model {
  let settled = model;
  for (const action of model.pending) {
    const outcome =
      game.id === model.game?.id || action.kind === "cancel" ? outcomeInSnapshot(action, game) : undefined;
    if (!outcome) continue;
    settled = dequeue(settled, action, outcome);
    // After a reconnect, the opponent might have replied already, and no snapshot would then show the offer.
    if (action.kind === "move" && action.offerDraw && !outcome.failure) {
      settled = { ...settled, drawOfferMove: Math.max(action.moveNumber, settled.drawOfferMove ?? 0) };
    }
  }
  return settled;
}
