// The geometry of the rating chart, and its description for screen readers. Positions are percentages.

import { formatCount } from "../tournament/words";

export interface Point {
  gameCount: number;
  rating: number;
  ratingDeviation: number;
}

/** A computer level, at its current rating. */
export interface Milestone {
  name: string;
  rating: number;
}

export const startingPoint: Point = { gameCount: 0, rating: 1500, ratingDeviation: 350 };

/** Returns half the width of the 95% confidence interval of a rating. */
export const marginOf = ({ ratingDeviation = 0 }): number => 2 * ratingDeviation;

/** Returns the smallest round step, at least 1, that divides `span` into at most `maxSteps` parts. */
function roundStep(span: number, maxSteps: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(span / maxSteps)));
  return power * ([1, 2, 5].find((factor) => factor * power * maxSteps >= span) ?? 10);
}

function ticksCovering(low: number, high: number, maxSteps: number): number[] {
  const step = roundStep(high - low, maxSteps);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * The chart has room for every rating and milestone, but only for the latest uncertainty. The uncertainty of the first
 * games is so wide that it would flatten the line.
 */
export function scaleOf(points: Point[], milestones: Milestone[]) {
  const last = points.at(-1) ?? startingPoint;
  const ratings = [...points, ...milestones].map(({ rating }) => rating);
  ratings.push(last.rating - marginOf(last), last.rating + marginOf(last));
  const yTicks = ticksCovering(Math.min(...ratings), Math.max(...ratings), 7);
  const [bottom, top] = [Math.min(...yTicks), Math.max(...yTicks)];
  const gameCount = Math.max(1, last.gameCount);
  return {
    xTicks: ticksCovering(0, gameCount, 4).filter((tick) => tick <= gameCount),
    yTicks,
    x: (games: number) => (100 * games) / gameCount,
    y: (rating: number) => (100 * (top - rating)) / (top - bottom),
  };
}

/** Moves labels apart until they are at least `gap` from each other. `positions` must be in ascending order. */
export function spreadLabels(positions: number[], gap: number): number[] {
  const spread: number[] = [];
  for (const position of positions) spread.push(Math.max(position, (spread.at(-1) ?? -Infinity) + gap));
  return spread.map((position, index) => Math.min(position, 100 - gap * (spread.length - 1 - index)));
}

export function describeChart(points: Point[], milestones: Milestone[]): string {
  const last = points.at(-1) ?? startingPoint;
  const ratings = points.map(({ rating }) => Math.round(rating));
  return [
    `Rating chart. After ${formatCount(last.gameCount, "game")}, the rating is ${Math.round(last.rating)},`,
    `plus or minus ${Math.round(marginOf(last))}.`,
    `The line stays between ${Math.min(...ratings)} and ${Math.max(...ratings)}.`,
    ...milestones.map(({ name, rating }) => `The ${name} computer is at ${Math.round(rating)}.`),
  ].join(" ");
}
