// Helpers for reading a game snapshot. The server enforces the rules, so they are not implemented here.

import { EndReason, type Game, GameStatus, Mark, type Player, type Variant } from "../gen/tictactoe/v1/tictactoe_pb";

export interface Cell {
  row: number;
  col: number;
}

export interface BoardRules {
  size: number;
  winLength: number;
  variant: Variant;
}

/** The size of the largest board that a server accepts, and of the largest that SGF can represent. */
export const maxSize = 64;
export const maxSGFSize = 52;

const offBoardReasons = [EndReason.TIMEOUT, EndReason.PROGRAM_FAILED, EndReason.ILLEGAL_MOVE, EndReason.WITHDRAWAL];

/** Reports whether a game was lost for a reason that an analysis of its moves cannot show. */
export const isLostOffBoard = (game: Game): boolean => !!winnerOf(game) && offBoardReasons.includes(game.endReason);

export const isOver = (game: Game): boolean => game.status !== GameStatus.IN_PROGRESS;
export const isCanceled = (game: Game): boolean => game.status === GameStatus.CANCELLED;
export const isWaiting = (game: Game): boolean => !isOver(game) && game.turn === Mark.UNSPECIFIED;
export const isPlaying = (game: Game): boolean => game.turn !== Mark.UNSPECIFIED;

export const hasStarted = (game: Game): boolean => game.x !== undefined && game.o !== undefined;
export const isTaken = (game: Game, { row, col }: Cell): boolean => game.rows[row]?.[col] !== ".";

export const letter = (mark: Mark): string => (mark === Mark.X ? "X" : "O");
export const markOf = (letter: string): Mark => (letter === "X" ? Mark.X : Mark.O);
export const opposite = (mark: Mark): Mark => (mark === Mark.X ? Mark.O : Mark.X);
/** Returns the side that makes the move with the given number, counted from 1. */
export const sideOfMove = (number: number): Mark => (number % 2 === 1 ? Mark.X : Mark.O);
export const playerOf = (game: Game, mark: Mark): Player | undefined => (mark === Mark.X ? game.x : game.o);

export function winnerOf(game: Pick<Game, "status">): Mark | undefined {
  if (game.status === GameStatus.X_WON) return Mark.X;
  return game.status === GameStatus.O_WON ? Mark.O : undefined;
}

export const sizeOf = (game: Game): number => game.rows.length;

/** Reports whether the player of side `mySide` has a draw offer to accept. */
export const canAcceptDraw = (game: Game, mySide?: Mark): boolean => !!game.drawOffer && game.turn === mySide;

export const sameCell = (a: Partial<Cell> | undefined, b: Cell): boolean => a?.row === b.row && a.col === b.col;

const lineDirections = [
  { row: 0, col: 1 },
  { row: 1, col: 0 },
  { row: 1, col: 1 },
  { row: 1, col: -1 },
];

/** Returns the length of the longest line of equal marks through a cell that has a mark. */
export function longestLineAt(rows: string[], { row = 0, col = 0 }: Partial<Cell>): number {
  function countFrom(rowStep: number, colStep: number): number {
    let count = 0;
    while (rows[row + (count + 1) * rowStep]?.[col + (count + 1) * colStep] === rows[row]?.[col]) count++;
    return count;
  }
  return Math.max(...lineDirections.map((by) => 1 + countFrom(by.row, by.col) + countFrom(-by.row, -by.col)));
}

export const isForbidden = (game: Game, cell: Cell): boolean =>
  game.forbiddenCells.some((forbidden) => sameCell(forbidden, cell));
