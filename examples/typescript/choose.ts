import { randomInt } from "node:crypto";
import type { Game } from "./gen/tictactoe/v1/tictactoe_pb.js";
import { type Cell, legalCells } from "./lib/board.js";

/**
 * Returns the cell to play. Change this function to write your own bot.
 *
 * The board is game.rows, and the side to move is game.turn. While this function runs, turns in other games wait and
 * their clocks keep running. An exception or an illegal move loses only this game.
 */
export function choose(game: Game, _msLeft: number): Cell {
  const legal = legalCells(game);
  return legal[randomInt(legal.length)];
}
