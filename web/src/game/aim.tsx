import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { spotName } from "./notation";
import { isTaken, type Spot, sizeOf } from "./rules";

export const directions = [
  { key: "ArrowLeft", label: "Left", sign: "←", row: 0, col: -1 },
  { key: "ArrowUp", label: "Up", sign: "↑", row: -1, col: 0 },
  { key: "ArrowDown", label: "Down", sign: "↓", row: 1, col: 0 },
  { key: "ArrowRight", label: "Right", sign: "→", row: 0, col: 1 },
];

/** Returns the next empty cell in a direction, or the same cell if there is none. */
function nudged(game: Game, from: Spot, by: Spot): Spot {
  let { row, col } = from;
  do {
    row += by.row;
    col += by.col;
    if (game.rows[row]?.[col] === undefined) return from;
  } while (isTaken(game, { row, col }));
  return { row, col };
}

/** Moves, confirms or cancels a finger's aim. It takes the place of the other buttons, so it covers nothing. */
export function AimButtons(props: { game: Game; aim: Spot; onAim(spot?: Spot): void; onPlay(spot: Spot): void }) {
  const { game, aim, onAim, onPlay } = props;
  return (
    <div class="buttons aiming">
      {directions.map((by) => (
        <button key={by.key} type="button" aria-label={by.label} onClick={() => onAim(nudged(game, aim, by))}>
          {by.sign}
        </button>
      ))}
      <button type="button" class="primary" onClick={() => onPlay(aim)}>
        Play {spotName(aim, sizeOf(game))}
      </button>
      <button type="button" aria-label="Cancel" onClick={() => onAim(undefined)}>
        ✕
      </button>
    </div>
  );
}
