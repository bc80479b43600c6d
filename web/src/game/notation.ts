// The two ways to name a cell. By default the letter is the row; in gomoku's notation it is the column, and the rows
// count from the bottom. The browser keeps its choice.

import { observable } from "../lib/observable";
import { load, save } from "../lib/storage";
import type { Spot } from "./rules";

export type Notation = "default" | "gomoku";

export const notation = observable<Notation>(load("localStorage", "notation") === "gomoku" ? "gomoku" : "default");

export function chooseNotation(chosen: Notation): void {
  save("localStorage", "notation", chosen);
  notation.set(chosen);
}

const isGomoku = (): boolean => notation.get() === "gomoku";
const letters = (n: number): string =>
  n < 0 ? "" : letters(Math.floor(n / 26) - 1) + String.fromCharCode(97 + (n % 26));

export const rowLabel = (row: number, size: number): string => (isGomoku() ? `${size - row}` : letters(row));
export const columnLabel = (col: number): string => (isGomoku() ? letters(col) : `${col + 1}`);

export function spotName({ row = 0, col = 0 }: Partial<Spot>, size: number): string {
  if (row < 0 || col < 0 || row >= size || col >= size) return "a cell off the board";
  return isGomoku() ? columnLabel(col) + rowLabel(row, size) : rowLabel(row, size) + columnLabel(col);
}

/** Reads cells such as "h8 h9" or "h8h9", or throws what is wrong with them. */
export function parseSpots(text: string, size: number): Spot[] {
  const names = text.toLowerCase().match(/[a-z]+[ ,]?\d+|\d+\.|[^\s,;]+/g) ?? [];
  return names
    .filter((name) => !/^\d+\.$/.test(name)) // These number the moves.
    .map((name) => {
      const [, word, digits] = name.match(/^([a-z]+)[ ,]?(\d+)$/) ?? [];
      if (!word) throw new Error(`“${name}” is not a cell: enter a letter and a number, such as b2`);
      const letter = [...word].reduce((n, c) => 26 * n + c.charCodeAt(0) - 96, 0) - 1;
      const number = Number(digits);
      if (letter >= size || number < 1 || number > size) throw new Error(`${name} is off the board`);
      return isGomoku() ? { row: size - number, col: letter } : { row: letter, col: number - 1 };
    });
}
