// Text that describes a game.

import { EndReason, type Game, Mark, OpeningRule, Swap2Step, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Phrase } from "../lib/phrase";
import type { Action } from "./actions";
import { formatLimit, formatTimeControl, hasShortMoveTimeout, inMs } from "./clock";
import { type Look, lookOf, sideName } from "./look";
import { cellName } from "./notation";
import {
  type BoardRules,
  type Cell,
  hasStarted,
  isCanceled,
  isOver,
  isWaiting,
  opposite,
  playerOf,
  winnerOf,
} from "./rules";
import { currentStep, isUnsettled, playedSteps } from "./swap2";
import { describeStep } from "./swap2Words";

/** Returns a player as the subject of a sentence, such as "You (X)". The side is omitted until one is chosen. */
function subject(game: Game, side: Mark, mySide?: Mark): Phrase {
  const name = side === mySide ? "You" : playerOf(game, side);
  return isUnsettled(game) ? [name] : [name, ` (${sideName(side, game.rules)})`];
}

export function players({ x, o }: Game): Phrase {
  return x && o ? [x, " and ", o] : [x ?? o];
}

export function formatBoard({ size, winLength, variant }: Partial<BoardRules> = {}): string {
  if (variant === Variant.RENJU) return `${size}×${size}, renju`;
  return `${size}×${size}, ${variant === Variant.EXACT ? "exactly " : ""}${winLength} in a row`;
}

export function describeRules({ rules }: Pick<Game, "rules">): string {
  const clock = rules?.clock && formatTimeControl(inMs(rules.clock.initial), inMs(rules.clock.increment));
  const perMove = hasShortMoveTimeout(rules) && `${formatLimit(inMs(rules?.moveTimeout))} per move`;
  const swap2 = rules?.openingRule === OpeningRule.SWAP2 && "Swap2";
  return [formatBoard(rules), swap2, clock, perMove, rules?.fairOpening && "fair opening", rules?.strict && "strict"]
    .filter(Boolean)
    .join(", ");
}

/** Describes whose turn it is or who won, for the player of side `mySide`, or for a spectator if that is unset. */
export function headline(game: Game, mySide?: Mark): Phrase {
  const winner = winnerOf(game);
  if (winner) return winner === mySide ? ["You won"] : [...subject(game, winner), " won"];
  if (game.declined) return ["Rematch declined"];
  if (game.seatReserved) return [isOver(game) ? "Rematch canceled" : "Rematch offered"];
  if (isOver(game)) return [isCanceled(game) ? "Canceled" : "Draw"];
  if (isWaiting(game)) return [mySide ? "Waiting for an opponent" : "Open to join"];
  if (game.turn === mySide) return ["Your move"];
  const step = currentStep(game);
  if (!step) return [playerOf(game, game.turn), " to move"];
  return [playerOf(game, game.turn), step === Swap2Step.PLACE_THREE ? " to open" : " to choose"];
}

/** Describes how the game ended, or else its last move. */
export function detail(game: Game, mySide?: Mark): Phrase {
  const { lastMove, winningLine } = game;
  const name = (cell: Partial<Cell> = {}) => cellName(cell, lookOf(game));
  const winner = winnerOf(game);
  const loser = winner && subject(game, opposite(winner), mySide);
  switch (game.endReason) {
    case EndReason.LINE:
      return [`The winning line is from ${name(winningLine[0])} to ${name(winningLine.at(-1))}.`];
    case EndReason.BOARD_FULL:
      if (!game.rows.join("").includes(".")) return ["The board is full."];
      return [`${sideName(Mark.X, game.rules)} has only forbidden cells left.`];
    case EndReason.RESIGNATION:
      return loser ? [...loser, " resigned."] : ["Canceled before the game started."];
    case EndReason.TIMEOUT:
      if (loser) return [...loser, " ran out of time."];
      return [hasStarted(game) ? "Canceled: time ran out before both players had moved." : "Nobody joined in time."];
    case EndReason.WITHDRAWAL:
      return [
        ...(loser || []),
        ` left the tournament or ${mySide && mySide !== winner ? "were" : "was"} removed from it.`,
      ];
    case EndReason.PROGRAM_FAILED:
      return [...(loser || []), " lost because the program failed."];
    case EndReason.CALLED_OFF:
      return ["Canceled because the tournament was canceled."];
    case EndReason.AGREEMENT:
      return ["The players agreed to a draw."];
    case EndReason.ILLEGAL_MOVE:
      // A record does not always name the cell.
      if (!game.illegalMove) return [...(loser || []), " made an illegal move."];
      return [...(loser || []), ` made an illegal move at ${name(game.illegalMove)}.`];
  }
  if (!lastMove) return [];
  const lastStep = playedSteps(game).at(-1);
  if (lastStep && lastStep.moveCount === game.moveCount) return describeStep(game, lastStep, mySide);
  if (game.moveCount === game.openingMoveCount) return ["The game starts from an opening."];
  if (game.drawOffer && game.drawOffer === mySide) return [`You played ${name(lastMove)} and offered a draw.`];
  return [
    `${sideName(lastMove.mark, game.rules)} played ${name(lastMove)}${game.drawOffer ? " and offered a draw" : ""}.`,
  ];
}

/** Describes the actions that are being sent to the server. */
export function sendingMessage(pending: Action[], look: Look): string {
  const descriptions = {
    acceptDraw: "your draw acceptance",
    resign: "your resignation",
    cancel: "your cancellation",
    rematch: "your rematch request",
    join: "your request to join",
  };
  const what = pending.map((action) => {
    if (action.kind === "opening") return action.cells ? "your stones" : "your choice";
    return action.kind === "move" ? cellName(action.cell, look) : descriptions[action.kind];
  });
  return `Sending ${what.join(", then ")}…`;
}
