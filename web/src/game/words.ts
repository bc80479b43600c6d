// Everything that the page says about a game.

import { EndReason, type Game, type Mark, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Phrase } from "../lib/phrase";
import { inMs, showControl } from "./clock";
import type { Action } from "./model";
import { spotName } from "./notation";
import {
  type BoardRules,
  isCancelled,
  isOver,
  isWaiting,
  letter,
  opposite,
  playerOf,
  type Spot,
  sizeOf,
  winnerOf,
} from "./rules";

/** Names a side at the start of a sentence. */
function subject(game: Game, side: Mark, mine?: Mark): Phrase {
  return [side === mine ? "You" : playerOf(game, side), ` (${letter(side)})`];
}

export function players({ x, o }: Game): Phrase {
  return x && o ? [x, " and ", o] : [x ?? o];
}

export function showBoard({ size, winLength, variant }: Partial<BoardRules> = {}): string {
  if (variant === Variant.RENJU) return `${size}×${size}, renju`;
  return `${size}×${size}, ${variant === Variant.EXACT ? "exactly " : ""}${winLength} in a row`;
}

export function terms({ rules }: Pick<Game, "rules">): string {
  const clock = rules?.clock && showControl(inMs(rules.clock.initial), inMs(rules.clock.increment));
  return [showBoard(rules), clock, rules?.fairOpening && "fair opening", rules?.strict && "strict"]
    .filter(Boolean)
    .join(", ");
}

/** Says whose turn it is or who won, to the holder of a side or to a spectator. */
export function headline(game: Game, mine?: Mark): Phrase {
  const winner = winnerOf(game);
  if (winner) return winner === mine ? ["You won"] : [...subject(game, winner), " won"];
  if (game.seatReserved) return [isOver(game) ? "Rematch canceled" : "Rematch offered"];
  if (isOver(game)) return [isCancelled(game) ? "Canceled" : "Draw"];
  if (isWaiting(game)) return [mine ? "Waiting for an opponent" : "Open to join"];
  return game.turn === mine ? ["Your move"] : [playerOf(game, game.turn), " to move"];
}

/** Says what happened last. */
export function detail(game: Game, mine?: Mark): Phrase {
  const { lastMove, winningLine } = game;
  const name = (spot: Partial<Spot> = {}) => spotName(spot, sizeOf(game));
  const winner = winnerOf(game);
  const loser = winner && subject(game, opposite(winner), mine);
  switch (game.endReason) {
    case EndReason.LINE:
      return [`The winning line is from ${name(winningLine[0])} to ${name(winningLine.at(-1))}.`];
    case EndReason.BOARD_FULL:
      return [game.rows.join("").includes(".") ? "All remaining cells are forbidden for X." : "The board is full."];
    case EndReason.RESIGNATION:
      return loser ? [...loser, " resigned."] : ["Canceled before the game started."];
    case EndReason.TIMEOUT:
      return loser ? [...loser, " ran out of time."] : ["Canceled: time ran out before both players had moved."];
    case EndReason.WITHDRAWAL:
      return [...(loser || []), " withdrew from the tournament."];
    case EndReason.PROGRAM_FAILED:
      return [...(loser || []), " lost because the program failed."];
    case EndReason.CALLED_OFF:
      return ["Canceled because the tournament was canceled."];
    case EndReason.AGREEMENT:
      return ["The players agreed to a draw."];
    case EndReason.ILLEGAL_MOVE:
      return [...(loser || []), ` made an illegal move at ${name(game.illegalMove)}.`];
  }
  if (!lastMove) return [`${terms(game)}.`];
  if (game.moveCount === game.openingMoveCount) {
    return [`${terms(game)}${game.rules?.fairOpening ? "" : ", from an opening"}.`];
  }
  if (game.drawOffer && game.drawOffer === mine) return [`You played ${name(lastMove)} and offered a draw.`];
  return [`${letter(lastMove.mark)} played ${name(lastMove)}${game.drawOffer ? " and offered a draw" : ""}.`];
}

/** Says what is on its way to the server. */
export function sending(pending: Action[], size: number): string {
  const doing = {
    acceptDraw: "your draw acceptance",
    resign: "your resignation",
    callOff: "your cancellation",
    rematch: "your rematch request",
    join: "your request to join",
  };
  const what = pending.map((action) => (action.kind === "move" ? spotName(action.spot, size) : doing[action.kind]));
  return what.length > 0 ? `Sending ${what.join(", then ")}…` : "";
}
