// Describes the results of games in words.

import {
  ComputerLevel,
  EndReason,
  type Game,
  GameStatus,
  Mark,
  type Player,
} from "../gen/tictactoe/v1/tictactoe_pb.js";

/** A game, and the side that the bot plays in it. */
export type Seat = { game: Game; mark: Mark };

/** Returns the text that, followed by a game's ID, is the link or the command that replays the game. */
export function replayPrefix(pageUrl: string, link: URL, isLink: boolean): string {
  return pageUrl || (isLink ? `${link.origin}/` : `tictactoe replay ${link.hostname}:${link.port || 80}/`);
}

/** Returns the result of a game that is over, from the bot's point of view. */
export function resultOf({ game, mark }: Seat): "Won" | "Lost" | "Drew" | "Canceled" {
  switch (game.status) {
    case GameStatus.X_WON:
      return mark === Mark.X ? "Won" : "Lost";
    case GameStatus.O_WON:
      return mark === Mark.O ? "Won" : "Lost";
    case GameStatus.DRAW:
      return "Drew";
    default:
      return "Canceled";
  }
}

/** Returns a sentence such as "Won as X against Ann by completing a line". */
export function describeResult(seat: Seat): string {
  const opponent = playerName(seat.mark === Mark.X ? seat.game.o : seat.game.x);
  const result = resultOf(seat);
  if (result === "Canceled") {
    return `Canceled game against ${opponent}`;
  }
  return `${result} as ${Mark[seat.mark]} against ${opponent} ${describeEnding(seat.game.endReason, result === "Won")}`;
}

function describeEnding(ending: EndReason, won: boolean): string {
  const loser = won ? "they" : "I";
  switch (ending) {
    case EndReason.LINE:
      return won ? "by completing a line" : "because they completed a line";
    case EndReason.BOARD_FULL:
      return "because the board is full";
    case EndReason.RESIGNATION:
      return `because ${loser} resigned`;
    case EndReason.TIMEOUT:
      return "on time";
    case EndReason.AGREEMENT:
      return "by agreement";
    case EndReason.ILLEGAL_MOVE:
      return `because ${loser} made an illegal move`;
    case EndReason.WITHDRAWAL:
      return `because ${loser} left the tournament`;
    case EndReason.PROGRAM_FAILED:
      return `because ${won ? "their" : "my"} program failed`;
    default:
      return "for an unknown reason";
  }
}

function playerName(player?: Player): string {
  if (!player) {
    return "nobody";
  }
  return player.computer ? `Computer (${levelName(player.computer)})` : player.name || "a deleted player";
}

export function levelName(level: ComputerLevel): string {
  return ComputerLevel[level]?.toLowerCase() ?? `level ${level}`;
}

/** Replaces control characters, so that text from a server cannot control the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Control}\p{Bidi_Control}]/gu, "?");
}

/** Returns a number with its noun, such as "1 loss" or "2 losses". */
export function count(n: number, singular: string, plural: string): string {
  return `${n} ${n === 1 ? singular : plural}`;
}
