// The geometry of the LLR chart, and its text equivalent.

import type { Comparison } from "../gen/tictactoe/v1/tournament_pb";
import { describeBounds, formatLLR } from "./sprtWords";
import { formatCount } from "./words";

/** The room above and below the plotted range, for the labels of the bounds, as a percentage of the chart's height. */
const margin = 12;

/** Returns a round number of pairs for the end of the x axis. It grows in steps, so that the axis rarely changes. */
function axisEnd(pairs: number): number {
  for (let unit = 10; ; unit *= 10) {
    const multiple = [1, 2, 3, 4, 6, 8].find((candidate) => candidate * unit >= pairs);
    if (multiple) return multiple * unit;
  }
}

/** Returns functions that place a point in the chart, as percentages of its size from the top left corner. */
export function scaleOf({ llrHistory, llrLowerBound = 0, llrUpperBound = 0 }: Comparison) {
  const maxPairs = axisEnd(Math.max(0, ...llrHistory.map(({ pairCount }) => pairCount)));
  // The LLR overshoots the bound at which the test stops.
  const values = [llrLowerBound, llrUpperBound, ...llrHistory.map(({ llr }) => llr)];
  const [bottom, top] = [Math.min(...values), Math.max(...values)];
  return {
    maxPairs,
    x: (pairs: number) => (100 * pairs) / maxPairs,
    y: (llr: number) => margin + ((100 - 2 * margin) * (top - llr)) / (top - bottom),
  };
}

export function describeChart(comparison: Comparison): string {
  const pairs = formatCount(comparison.llrHistory.at(-1)?.pairCount ?? 0, "pair");
  const values = [0, ...comparison.llrHistory.map(({ llr }) => llr)];
  return (
    `Chart of the LLR. It started at 0, and is ${formatLLR(comparison.llr)} after ${pairs} of games. ` +
    `The plotted values range from ${formatLLR(Math.min(...values))} to ${formatLLR(Math.max(...values))}. ` +
    describeBounds(comparison)
  );
}
