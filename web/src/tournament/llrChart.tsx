import type { Comparison } from "../gen/tictactoe/v1/tournament_pb";
import { describeChart, scaleOf } from "./llrScale";
import { formatLLR } from "./sprtWords";

/** Plots the LLR between its bounds. Positions are percentages, so that the text keeps its size at any width. */
export function LLRChart({ comparison }: { comparison: Comparison }) {
  const { llrHistory, llr = 0, llrLowerBound = 0, llrUpperBound = 0 } = comparison;
  const { maxPairs, x, y } = scaleOf(comparison);
  const points = [{ pairCount: 0, llr: 0 }, ...llrHistory].map((point) => `${x(point.pairCount)},${y(point.llr)}`);
  const levels = [
    { name: "h1", value: llrUpperBound, label: "Accept H1", labelOffset: "-0.5em" },
    { name: "zero", value: 0 },
    { name: "h0", value: llrLowerBound, label: "Accept H0", labelOffset: "1.2em" },
  ];
  return (
    <div class="llr-chart" role="img" aria-label={describeChart(comparison)}>
      <svg aria-hidden="true">
        {levels.map(({ name, value, label, labelOffset }) => (
          <g key={name} class={name}>
            <line x1="0" x2="100%" y1={`${y(value)}%`} y2={`${y(value)}%`} />
            <text x="-0.5em" y={`${y(value)}%`} dy="0.35em" text-anchor="end">
              {value === 0 ? "0" : formatLLR(value)}
            </text>
            {label && (
              <text x="0" y={`${y(value)}%`} dy={labelOffset}>
                {label}
              </text>
            )}
          </g>
        ))}
        <line x1="0" x2="100%" y1="100%" y2="100%" />
        {["start", "middle", "end"].map((anchor, half) => (
          <text key={anchor} x={`${50 * half}%`} y="100%" dy="1.3em" text-anchor={anchor}>
            {((half * maxPairs) / 2).toLocaleString("en")}
          </text>
        ))}
        <text x="50%" y="100%" dy="2.6em" text-anchor="middle">
          Pairs of games
        </text>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polyline points={points.join(" ")} />
        </svg>
        <circle cx={`${x(llrHistory.at(-1)?.pairCount ?? 0)}%`} cy={`${y(llr)}%`} r="0.3em" />
      </svg>
    </div>
  );
}
