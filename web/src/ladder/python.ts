// Rules and positions, as the Python package writes them.

import type { BoardRules, Cell } from "../game/rules";
import { Variant } from "../gen/tictactoe/v1/tictactoe_pb";

export const variantNames: Record<Variant, string> = {
  [Variant.UNSPECIFIED]: "freestyle",
  [Variant.EXACT]: "exact",
  [Variant.RENJU]: "renju",
};

/** Returns the Python expression that creates the position after `moves`. */
export function boardExpression(rules: Partial<BoardRules> | undefined, moves: Partial<Cell>[]): string {
  const { size, winLength, variant = Variant.UNSPECIFIED } = rules ?? {};
  const cells = moves.map(({ row = 0, col = 0 }) => `(${row}, ${col})`);
  return `tictactoe.Board(${size}, ${winLength}, '${variantNames[variant]}', moves=[${cells.join(", ")}])`;
}
