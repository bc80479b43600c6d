import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";
import { serverNow } from "./follow";
import { type Game, Mark } from "./gen/tictactoe/v1/tictactoe_pb";
import { isOver, letter, playerOf, winnerOf } from "./rules";
import { Name } from "./say";
import { Stone } from "./stone";

/** Shows who plays each side, whose turn it is, and who has won. */
export function Seats({ game, mine, deadlineMs }: { game: Game; mine?: Mark; deadlineMs?: number }) {
  const vacant = isOver(game) ? "nobody" : game.seatReserved ? "kept for the opponent" : "open seat";
  return (
    <ul class="seats" aria-label="Players">
      {[Mark.X, Mark.O].map((mark) => {
        const player = playerOf(game, mark);
        return (
          <li key={mark} aria-current={game.turn === mark}>
            <span role="img" aria-label={letter(mark)}>
              <Stone mark={letter(mark)} />
            </span>
            {player ? <Name player={player} /> : <bdi class="badge">{vacant}</bdi>}
            {mark === mine && <small>you</small>}
            {winnerOf(game) === mark && <strong class="end">won</strong>}
            {game.turn === mark && game.deadline && <Countdown untilMs={deadlineMs ?? timestampMs(game.deadline)} />}
          </li>
        );
      })}
    </ul>
  );
}

/** Counts down the last hour. */
function Countdown({ untilMs }: { untilMs: number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((untilMs - serverNow()) / 1000));
  return (
    seconds < 3600 && (
      <span role="timer" class="end">{`${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`}</span>
    )
  );
}
