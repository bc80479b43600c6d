import type { Game } from "../gen/tictactoe/v1/tictactoe_pb.js";

/** A cell of the board. Rows and columns are numbered from 0, starting at the top left. */
export type Cell = { row: number; col: number };

/** Returns the cells that the side to move may play, row by row. */
export function legalCells(game: Game): Cell[] {
  const legal: Cell[] = [];
  for (let row = 0; row < game.rows.length; row++) {
    for (let col = 0; col < game.rows[row].length; col++) {
      const forbidden = game.forbiddenCells.some((cell) => cell.row === row && cell.col === col); // Only in renju.
      if (game.rows[row][col] === "." && !forbidden) {
        legal.push({ row, col });
      }
    }
  }
  return legal;
}
