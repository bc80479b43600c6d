import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";
import { serverClock } from "../api/serverClock";
import { type Game, type GameStatus, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import { Name } from "../ui/phrase";
import { displayedTime, formatTime, hourMs, moveTimeoutApplies, timeLeft, timeLeftAfter } from "./clock";
import { viewOf } from "./look";
import type { Model } from "./model";
import { isCanceled, isOver, letter, playerOf, winnerOf } from "./rules";
import { Stone } from "./stone";
import { isUnsettled } from "./swap2";
import { seatName } from "./swap2Words";

interface Props {
  game: Game;
  model: Model;
  mySide?: Mark;
  /** The number of moves on the displayed board. */
  step: number;
  /** The ruling of a tournament's organizer, which replaces the result. */
  ruling?: GameStatus;
}

/** Shows each side's player, presence and remaining time, and whose turn it is or who won. */
export function Seats({ game, model, mySide, step, ruling }: Props) {
  const winner = winnerOf({ status: ruling || game.status });
  const vacant = isOver(game) ? "nobody" : game.seatReserved ? "reserved" : "open seat";
  // Presence is stale during an outage. After the game, it matters only while a rematch could be offered.
  const mayRematch = !game.rematchGameId && !game.tournamentId && !isCanceled(game);
  const presence = !model.outage && (!isOver(game) || mayRematch) ? model.presence : undefined;
  return (
    <ul class={model.outage && !isOver(game) ? "seats frozen" : "seats"} aria-label="Players">
      {[Mark.X, Mark.O].map((mark) => {
        const player = playerOf(game, mark);
        const present = mark === Mark.X ? presence?.x : presence?.o;
        return (
          <li key={mark} aria-current={game.turn === mark}>
            <span role="img" aria-label={seatName(game, mark)}>
              {isUnsettled(game) ? (
                <span class="unsettled">?</span>
              ) : (
                <Stone mark={letter(mark)} view={viewOf(game.rules)} />
              )}
            </span>
            {player ? <Name player={player} /> : <bdi class="badge">{vacant}</bdi>}
            {mark === mySide && <small>you</small>}
            {mark !== mySide && player?.name && !player.computer && present !== undefined && (
              <PresenceIndicator present={present} />
            )}
            <span class="end">
              {winner === mark && <strong>won </strong>}
              <Time game={game} model={model} side={mark} step={step} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function PresenceIndicator({ present }: { present: boolean }) {
  return (
    <small role="status" class={present ? "present" : "absent"} title={present ? "Connected" : undefined}>
      {present ? <span role="img" aria-label="connected" /> : "away"}
    </small>
  );
}

/**
 * Shows a side's clock, if the game has one. If the current move is limited by a move timeout, also shows a countdown
 * when the deadline is near.
 */
function Time({ game, model, side, step }: Omit<Props, "mySide"> & { side: Mark }) {
  const { deadlineMs, timesMs, stepTimesMs, outage } = model;
  const toMove = game.turn === side;
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = toMove ? setInterval(() => tick(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [toMove]);

  const now = displayedTime(game, serverClock.now(), outage?.sinceMs);
  const limited = toMove && moveTimeoutApplies(game);
  const limitMs = limited && game.deadline ? Math.max(0, (deadlineMs ?? timestampMs(game.deadline)) - now) : Infinity;
  if (!game.rules?.clock) return limitMs < hourMs && <span role="timer">{formatTime(limitMs)}</span>;
  const inReview = step < (game.moveCount ?? 0);
  const leftMs = inReview
    ? timeLeftAfter(game, side, timesMs.slice(0, step), stepTimesMs)
    : timeLeft(game, side, now, deadlineMs);
  return (
    <>
      {limitMs < 30_000 && <small role="timer">move in {Math.ceil(limitMs / 1000)} s </small>}
      <span role="timer" class={leftMs < 10_000 ? "clock low" : "clock"}>
        {formatTime(leftMs)}
      </span>
    </>
  );
}
