import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { lookOf } from "./look";
import { cellName } from "./notation";
import { type Cell, isTaken } from "./rules";

export const directions = [
  { key: "ArrowLeft", label: "Left", sign: "←", row: 0, col: -1 },
  { key: "ArrowUp", label: "Up", sign: "↑", row: -1, col: 0 },
  { key: "ArrowDown", label: "Down", sign: "↓", row: 1, col: 0 },
  { key: "ArrowRight", label: "Right", sign: "→", row: 0, col: 1 },
];

/** Returns the next empty cell in a direction, or the same cell if there is none. */
function nextEmptyCell(game: Game, from: Cell, by: Cell): Cell {
  let { row, col } = from;
  do {
    row += by.row;
    col += by.col;
    if (game.rows[row]?.[col] === undefined) return from;
  } while (isTaken(game, { row, col }));
  return { row, col };
}

/** Buttons that move, confirm or cancel the selection after a tap or a hint has selected a cell. */
export function SelectionButtons(props: {
  game: Game;
  selected: Cell;
  /** The word on the button that confirms the selection. */
  verb: string;
  onSelect(cell?: Cell): void;
  onPlay(cell: Cell): void;
}) {
  const { game, selected, verb, onSelect, onPlay } = props;
  return (
    <div class="selection">
      {directions.map((by) => (
        <button
          key={by.key}
          type="button"
          aria-label={by.label}
          onClick={() => onSelect(nextEmptyCell(game, selected, by))}
        >
          {by.sign}
        </button>
      ))}
      <button type="button" class="primary" onClick={() => onPlay(selected)}>
        {verb} {cellName(selected, lookOf(game))}
      </button>
      <button type="button" aria-label="Cancel" onClick={() => onSelect(undefined)}>
        ✕
      </button>
    </div>
  );
}
