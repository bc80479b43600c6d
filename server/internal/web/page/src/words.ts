// Everything that the page says about a game or a refusal.

import { ConnectError } from "@connectrpc/connect";
import { EndReason, type Game, type Mark } from "./gen/tictactoe/v1/tictactoe_pb";
import { isCancelled, isOver, isWaiting, letter, opposite, playerOf, spotName, winnerOf } from "./rules";
import { reasonOf } from "./server";

/** Isolates a name, so that one written right to left cannot reorder its sentence. */
export const nameOf = (game: Game, mark: Mark): string => `\u2068${playerOf(game, mark)?.name ?? ""}\u2069`;

export function terms({ rules }: Game): string {
  return `${rules?.size}×${rules?.size}, ${rules?.winLength} in a row`;
}

/** Says whose turn it is or who won, to the holder of a side or to a spectator. */
export function headline(game: Game, mine?: Mark): string {
  const winner = winnerOf(game);
  if (winner) return winner === mine ? "You won" : `${nameOf(game, winner)} won`;
  if (isOver(game)) return isCancelled(game) ? "Called off" : "A draw";
  if (isWaiting(game)) return mine ? "Waiting for an opponent" : "A seat is open";
  return game.turn === mine ? "Your move" : `${nameOf(game, game.turn)} to move`;
}

/** Says what happened last. */
export function detail(game: Game): string {
  const { lastMove, winningLine } = game;
  const winner = winnerOf(game);
  const loser = winner && nameOf(game, opposite(winner));
  switch (game.endReason) {
    case EndReason.LINE:
      return `The line runs from ${spotName(winningLine[0] ?? {})} to ${spotName(winningLine.at(-1) ?? {})}.`;
    case EndReason.BOARD_FULL:
      return "The board is full.";
    case EndReason.RESIGNATION:
      return loser ? `${loser} resigned.` : "The game never began.";
    case EndReason.TIMEOUT:
      return loser ? `${loser} ran out of time.` : "Time ran out before both sides had moved.";
    default:
      return lastMove ? `${letter(lastMove.mark)} played ${spotName(lastMove)}.` : `${terms(game)}.`;
  }
}

const refusals: Record<string, string> = {
  CELL_OCCUPIED: "That cell is taken.",
  NOT_YOUR_TURN: "It is not your turn.",
  STALE_MOVE: "The game moved on before your move arrived. Have another look.",
  WAITING_FOR_OPPONENT: "The game starts when an opponent joins.",
  GAME_FULL: "That seat is not open to you, but you can watch.",
  GAME_NOT_FOUND: "There is no game at this address. Check that the link is whole.",
  NOT_YOUR_SEAT: "You hold no seat in this game.",
  INVALID_TOKEN: "The server no longer knows you. Its data may have been replaced.",
};

export function refusal(error: unknown): string {
  const message = ConnectError.from(error).rawMessage;
  return refusals[reasonOf(error)] ?? `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
