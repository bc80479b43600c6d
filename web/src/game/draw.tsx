import type { Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Event } from "./model";
import { canAcceptDraw } from "./rules";

interface Props {
  game: Game;
  mySide: Mark;
  offering?: boolean;
  dispatch(event: Event): void;
}

/** Accepts the opponent's draw offer, if there is one. Otherwise, toggles whether the next move offers a draw. */
export function DrawButton({ game, mySide, offering, dispatch }: Props) {
  if (canAcceptDraw(game, mySide)) {
    const action = { kind: "acceptDraw", moveNumber: (game.moveCount ?? 0) + 1 } as const;
    return (
      <button key="accept" type="button" class="primary" onClick={() => dispatch({ type: "request", action })}>
        Accept the draw
      </button>
    );
  }
  return (
    <button
      key="offer"
      type="button"
      aria-pressed={!!offering}
      onClick={() => dispatch({ type: "offering", offering: !offering })}
    >
      Offer a draw
    </button>
  );
}
