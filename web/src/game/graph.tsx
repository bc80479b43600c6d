import type { Analysis } from "./analysis";

/** Renders the evaluation graph. A higher line is better for X. */
export function Graph({ analysis, step, total }: { analysis: Analysis; step: number; total: number }) {
  const { positions, mistakes = [] } = analysis;
  const x = (n: number) => (100 * n) / total;
  const y = (n: number) => 100 - 100 * (positions[n]?.xShare ?? 0.5);
  const points = positions.map((_, n) => `${x(n)},${y(n)}`).join(" ");
  return (
    <svg class="graph" viewBox="0 0 100 100" preserveAspectRatio="none" role="img">
      <title>Evaluation graph: higher is better for X, lower is better for O</title>
      <polygon points={`0,100 ${points} ${x(positions.length - 1)},100`} />
      <path class="even" d="M0 50H100" />
      <polyline points={points} />
      <path class="now" d={`M${x(step)} 0V100`} />
      {mistakes.map(({ number }) => (
        <path key={number} class="mistake" d={`M${x(number)} ${y(number)}h0`} />
      ))}
    </svg>
  );
}
