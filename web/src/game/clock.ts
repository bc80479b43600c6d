// Computes and formats clock times, for live games and for the review of finished games.

import { type Duration, timestampMs } from "@bufbuild/protobuf/wkt";
import { type Game, Mark, type Rules } from "../gen/tictactoe/v1/tictactoe_pb";
import { sideOfMove } from "./rules";
import { openingLength, playedSteps } from "./swap2";

export const inMs = (time?: Duration): number => Number(time?.seconds ?? 0) * 1000 + (time?.nanos ?? 0) / 1e6;

const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
const dayMs = 24 * hourMs;

/** Reports whether a move must be made within a day, which is much less than the default. */
export const hasShortMoveTimeout = (rules?: Rules): boolean => !!rules?.moveTimeout && inMs(rules.moveTimeout) < dayMs;

/** Reports whether a game is played in one sitting, so that a player who looks away could run out of time. */
export const isTimed = ({ rules }: Game): boolean =>
  hasShortMoveTimeout(rules) || (!!rules?.clock && inMs(rules.clock.initial) < dayMs);

const isRunning = (game: Game, side: Mark): boolean => game.clockRunning && game.turn === side;

const snapshotTimeLeft = (game: Game, side: Mark): number => inMs(side === Mark.X ? game.xTimeLeft : game.oTimeLeft);

/**
 * Returns the server time at which to show a game's clocks. During an outage the page cannot know whose time is
 * running, so the clocks stay as they were at `outageSinceMs`, or at a later snapshot.
 */
export function displayedTime(game: Game, nowMs: number, outageSinceMs?: number): number {
  return Math.max(outageSinceMs ?? nowMs, game.updateTime ? timestampMs(game.updateTime) : 0);
}

/**
 * Returns a side's remaining time at the server time `nowMs`. `deadlineMs` is the current deadline. If it is later than
 * the snapshot's deadline, the difference is the length of an outage, which does not count against the clock.
 */
export function timeLeft(game: Game, side: Mark, nowMs: number, deadlineMs?: number): number {
  if (!isRunning(game, side) || !game.updateTime || !game.deadline) return snapshotTimeLeft(game, side);
  const outageMs = deadlineMs ? deadlineMs - timestampMs(game.deadline) : 0;
  return Math.max(0, snapshotTimeLeft(game, side) - Math.max(0, nowMs - timestampMs(game.updateTime) - outageMs));
}

/**
 * Reports whether the current move is limited by a move timeout rather than by the clock. This is the case if the clock
 * is not running, or if the move timeout is shorter than the remaining time.
 */
export const moveTimeoutApplies = (game: Game): boolean =>
  !isRunning(game, game.turn) || inMs(game.rules?.moveTimeout) < snapshotTimeLeft(game, game.turn);

/**
 * Returns a side's remaining time after the moves whose durations are given. The server reports only the latest clock
 * times, so earlier ones are computed here, by the same rule as on the server. The moves of a fixed opening do not
 * count against the clock. A step of Swap2 counts like a move, but a choice earns no increment. Outside a tournament,
 * each player's first turn does not count.
 */
export function timeLeftAfter(game: Game, side: Mark, timesMs: number[], stepTimesMs: number[] = []): number {
  const { initial, increment } = game.rules?.clock ?? {};
  const steps = playedSteps(game)
    .filter(({ moveCount }) => moveCount <= timesMs.length)
    .map(({ side, kind }, index) => ({ side, tookMs: stepTimesMs[index] ?? 0, earns: kind !== "choose" }));
  const moves = timesMs.map((tookMs, index) => ({ side: sideOfMove(index + 1), tookMs, earns: true }));
  return [...steps, ...moves.slice(openingLength(game))]
    .slice(game.tournamentId ? 0 : 2)
    .filter((turn) => turn.side === side)
    .reduce((left, { tookMs, earns }) => Math.max(0, left - tookMs) + (earns ? inMs(increment) : 0), inMs(initial));
}

/** Formats a time as "2d 3h", "1:02:03", "4:05" or, under ten seconds, "0:09.3". */
export function formatTime(ms: number): string {
  const whole = (unitMs: number, wrap = Infinity) => Math.floor(ms / unitMs) % wrap;
  const two = (n: number) => `${n}`.padStart(2, "0");
  const [days, hours, minutes, seconds] = [whole(dayMs), whole(hourMs, 24), whole(minuteMs, 60), whole(1000, 60)];
  if (days > 0) return `${days}d ${hours}h`;
  if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return `${minutes}:${two(seconds)}${ms < 10_000 ? `.${whole(100, 10)}` : ""}`;
}

const units = [
  { name: "day", symbol: "d", ms: dayMs },
  { name: "hour", symbol: "h", ms: hourMs },
  { name: "minute", symbol: "min", ms: minuteMs },
];
const second = { name: "second", symbol: "s", ms: 1000 };

/** Returns the largest unit that divides a time. Any other time is measured in seconds. */
export const unitOf = (ms: number) => units.find((unit) => ms % unit.ms === 0) ?? second;

/** Formats a time limit, such as "10 min" or "90 s". */
export function formatLimit(ms: number): string {
  const unit = unitOf(ms);
  return `${ms / unit.ms} ${unit.symbol}`;
}

/** Formats a time control, such as "10 min + 5 s". */
export function formatTimeControl(initialMs: number, incrementMs: number): string {
  return incrementMs > 0 ? `${formatLimit(initialMs)} + ${formatLimit(incrementMs)}` : formatLimit(initialMs);
}
