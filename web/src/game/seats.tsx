import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";
import { away } from "../api/server";
import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { Name } from "../ui/say";
import { hasOwnLimit, showTime, timeLeft, timeLeftAfter } from "./clock";
import { serverNow } from "./follow";
import type { Model } from "./model";
import { isOver, letter, playerOf, winnerOf } from "./rules";
import { Stone } from "./stone";

const hourMs = 3_600_000;

interface Props {
  game: Game;
  model: Model;
  mine?: Mark;
  /** How many moves are on the board that is shown. */
  step: number;
}

/** Shows who plays each side and whether they are there, whose turn it is, their time, and who has won. */
export function Seats({ game, model, mine, step }: Props) {
  const vacant = isOver(game) ? "nobody" : game.seatReserved ? "reserved" : "open seat";
  // Presence is stale while reconnecting, and once a rematch has ended the stream.
  const presence = away.use() || game.rematchGameId ? undefined : model.presence;
  return (
    <ul class="seats" aria-label="Players">
      {[Mark.X, Mark.O].map((mark) => {
        const player = playerOf(game, mark);
        const there = mark === Mark.X ? presence?.x : presence?.o;
        return (
          <li key={mark} aria-current={game.turn === mark}>
            <span role="img" aria-label={letter(mark)}>
              <Stone mark={letter(mark)} />
            </span>
            {player ? <Name player={player} /> : <bdi class="badge">{vacant}</bdi>}
            {mark === mine && <small>you</small>}
            {mark !== mine && player && !player.computer && there !== undefined && <There there={there} />}
            <span class="end">
              {winnerOf(game) === mark && <strong>won </strong>}
              <Time game={game} model={model} side={mark} step={step} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function There({ there }: { there: boolean }) {
  return (
    <small role="status" class={there ? "there" : "gone"} title={there ? "Connected" : undefined}>
      {there ? <span role="img" aria-label="connected" /> : "away"}
    </small>
  );
}

/** Shows a side's clock, and counts down any sooner limit on its move once that is near. */
function Time({ game, model: { deadlineMs, timesMs }, side, step }: Omit<Props, "mine"> & { side: Mark }) {
  const toMove = game.turn === side;
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = toMove ? setInterval(() => tick(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [toMove]);

  const now = serverNow();
  const limited = toMove && hasOwnLimit(game);
  const limitMs = limited && game.deadline ? Math.max(0, (deadlineMs ?? timestampMs(game.deadline)) - now) : Infinity;
  if (!game.rules?.clock) return limitMs < hourMs && <span role="timer">{showTime(limitMs)}</span>;
  const inReview = step < (game.moveCount ?? 0);
  const leftMs = inReview ? timeLeftAfter(game, side, timesMs.slice(0, step)) : timeLeft(game, side, now, deadlineMs);
  return (
    <>
      {limitMs < 30_000 && <small role="timer">move in {Math.ceil(limitMs / 1000)} s </small>}
      <span role="timer" class={leftMs < 10_000 ? "clock low" : "clock"}>
        {showTime(leftMs)}
      </span>
    </>
  );
}
