// The two notations for cells. In the default notation, the letter is the row. In gomoku notation, the letter is the
// column, and rows are numbered from the bottom. The user's choice is saved in the browser.

import { observable } from "../lib/observable";
import { load, save } from "../lib/storage";
import type { Cell } from "./rules";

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

export function cellName({ row = 0, col = 0 }: Partial<Cell>, size: number): string {
  if (row < 0 || col < 0 || row >= size || col >= size) return "a cell off the board";
  return isGomoku() ? columnLabel(col) + rowLabel(row, size) : rowLabel(row, size) + columnLabel(col);
}

/** Parses a list of cells such as "h8 h9" or "h8h9". Throws an error that describes the first invalid cell. */
export function parseCells(text: string, size: number): Cell[] {
  const names = text.toLowerCase().match(/[a-z]+[ ,]?\d+|\d+\.|[^\s,;]+/g) ?? [];
  return names
    .filter((name) => !/^\d+\.$/.test(name)) // Skip move numbers.
    .map((name) => {
      const [, word, digits] = name.match(/^([a-z]+)[ ,]?(\d+)$/) ?? [];
      if (!word) throw new Error(`“${name}” is not a cell: enter a letter and a number, such as b2`);
      const letter = [...word].reduce((n, c) => 26 * n + c.charCodeAt(0) - 96, 0) - 1;
      const number = Number(digits);
      if (letter >= size || number < 1 || number > size) throw new Error(`${name} is off the board`);
      return isGomoku() ? { row: size - number, col: letter } : { row: letter, col: number - 1 };
    });
}
