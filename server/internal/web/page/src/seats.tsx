import { useEffect, useState } from "preact/hooks";
import { deadlineOf, serverNow } from "./follow";
import { type Game, Mark } from "./gen/tictactoe/v1/tictactoe_pb";
import { letter, playerOf } from "./rules";
import { Stone } from "./stone";
import { nameOf } from "./words";

/** Shows who plays each side, and whose turn it is. */
export function Seats({ game, mine, vacant }: { game: Game; mine?: Mark; vacant: string }) {
  return (
    <ul class="seats" aria-label="Players">
      {[Mark.X, Mark.O].map((mark) => (
        <li key={mark} aria-current={game.turn === mark}>
          <span role="img" aria-label={letter(mark)}>
            <Stone mark={letter(mark)} />
          </span>
          {playerOf(game, mark) ? (
            <span class="name">{nameOf(game, mark)}</span>
          ) : (
            <span class="name quiet">{vacant}</span>
          )}
          {mark === mine && <small>you</small>}
          {game.turn === mark && <Countdown game={game} />}
        </li>
      ))}
    </ul>
  );
}

/** Counts down the last hour. */
function Countdown({ game }: { game: Game }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const deadline = deadlineOf(game) ?? Number.POSITIVE_INFINITY;
  const seconds = Math.max(0, Math.round((deadline - serverNow()) / 1000));
  return (
    seconds < 3600 && <span role="timer">{`${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`}</span>
  );
}
