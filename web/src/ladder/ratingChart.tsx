import { callInBackground } from "../api/server";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { levels } from "../setup/options";
import { tournaments } from "../tournament/calls";
import { useRefreshed } from "../tournament/refresh";
import { countGames } from "../tournament/state";
import {
  describeChart,
  type Milestone,
  marginOf,
  type Point,
  scaleOf,
  spreadLabels,
  startingPoint,
} from "./ratingScale";

/** A bot can finish several games a second, so its history is fetched at most this often. */
const refreshMs = 10_000;
/** The height of a milestone's label, as a percentage of the chart's. */
const labelHeight = 7;

/** Returns the computer levels other than `standing`, strongest first. */
const milestonesOf = (t: Tournament, standing: Standing): Milestone[] =>
  t.standings.flatMap(({ player, rating = 0 }) => {
    const level = player?.id !== standing.player?.id && levels.find(({ value }) => value === player?.computer);
    return level ? { name: level.label, rating } : [];
  });

export function RatingChart({ t, standing }: { t: Tournament; standing: Standing }) {
  const request = { tournamentId: t.id, playerId: standing.player?.id };
  const gameCount = countGames(standing);
  const load = (signal: AbortSignal) =>
    callInBackground(signal, (options) => tournaments.getRatingHistory(request, options));
  const { value, errorText } = useRefreshed(request.playerId, `${gameCount}`, load, refreshMs);

  // The line ends at the rating in the ranking, even if the history is a few seconds older.
  const { rating = 0, ratingDeviation = 0 } = standing;
  const earlier = [startingPoint, ...(value?.points ?? [])].filter((point) => point.gameCount < gameCount);
  const points = [...earlier, { gameCount, rating, ratingDeviation }];
  const milestones = milestonesOf(t, standing);
  return (
    <figure class="rating-chart">
      <div>{value && <Plot points={points} milestones={milestones} />}</div>
      <figcaption>
        The band shows the uncertainty (95%).
        {milestones.length > 0 && " Dashed lines are the computer's current ratings."}
        <p role="alert">{errorText}</p>
      </figcaption>
    </figure>
  );
}

/** Positions are percentages, so that the text keeps its size at any width. */
function Plot({ points, milestones }: { points: Point[]; milestones: Milestone[] }) {
  const { xTicks, yTicks, x, y } = scaleOf(points, milestones);
  const line = (margins: number) => points.map((p) => `${x(p.gameCount)},${y(p.rating + margins * marginOf(p))}`);
  const heights = milestones.map(({ rating }) => y(rating));
  const labelHeights = spreadLabels(heights, labelHeight);
  const last = points.at(-1) ?? startingPoint;
  return (
    <svg role="img" aria-label={describeChart(points, milestones)}>
      {yTicks.map((tick) => (
        <g key={tick}>
          <line x1="0" x2="100%" y1={`${y(tick)}%`} y2={`${y(tick)}%`} />
          <text x="-0.5em" y={`${y(tick)}%`} dy="0.35em" text-anchor="end">
            {tick}
          </text>
        </g>
      ))}
      {xTicks.map((tick) => (
        <text key={tick} x={`${x(tick)}%`} y="100%" dy="1.4em" text-anchor="middle">
          {tick.toLocaleString("en")}
        </text>
      ))}
      <text x="50%" y="100%" dy="2.7em" text-anchor="middle">
        Games played
      </text>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={[...line(1), ...line(-1).reverse()].join(" ")} />
        <polyline points={line(0).join(" ")} />
      </svg>
      {milestones.map(({ name }, index) => (
        <g key={name} class="milestone">
          <line x1="0" x2="100%" y1={`${heights[index]}%`} y2={`${heights[index]}%`} />
          <text x="100%" y={`${labelHeights[index]}%`} dx="0.6em" dy="0.35em">
            {name}
          </text>
        </g>
      ))}
      <circle cx={`${x(last.gameCount)}%`} cy={`${y(last.rating)}%`} r="0.3em" />
    </svg>
  );
}
