// An entrant's games, newest first. New games do not push the rows down, so that a link stays under the pointer.

import { useState } from "preact/hooks";
import { callWithRetry, useHasComputer } from "../api/server";
import { analysisFragment } from "../game/analysis";
import { isCanceled, isOver } from "../game/rules";
import { type Game, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Standing, Tournament, TournamentGame } from "../gen/tictactoe/v1/tournament_pb";
import { asText } from "../lib/phrase";
import { tournaments } from "../tournament/calls";
import { countGames } from "../tournament/state";
import { formatCount } from "../tournament/words";
import { useTask } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { useRemembered } from "../ui/remembered";
import { Link } from "../ui/route";
import { Slots } from "../ui/slots";
import { describeReason, describeResult, describeSide, isLoss, opponentOf, sideOf } from "./gameRow";

const pageSize = 10;

/** The start of a page after the first. */
interface Cursor {
  pageToken: string;
  /** The number of the entrant's rated games that were not on any earlier page. */
  remaining: number;
}

interface Page {
  games: TournamentGame[];
  next: Cursor;
  /** The number of the entrant's rated games when the page was requested. */
  gameCount: number;
}

const isRated = ({ game }: TournamentGame): boolean => !!game && isOver(game) && !isCanceled(game);

export function RecentGames({ t, standing }: { t: Tournament; standing: Standing }) {
  const playerId = standing.player?.id;
  const gameCount = countGames(standing);
  const [cursors, setCursors] = useRemembered<Cursor[]>(`games:${playerId}`, []);
  const [reloads, setReloads] = useState(0);
  const [page, setPage] = useState<Page & { key: string }>();
  const cursor = cursors.at(-1);
  const key = `${cursor?.pageToken} ${reloads} ${gameCount > 0}`;
  const errorText = useTask(key, async (signal) => {
    const request = { tournamentId: t.id, playerId, pageSize, pageToken: cursor?.pageToken, newestFirst: true };
    const reply = await callWithRetry(signal, (options) => tournaments.listTournamentGames(request, options));
    const remaining = (cursor?.remaining ?? gameCount) - reply.games.filter(isRated).length;
    setPage({ key, games: reply.games, next: { pageToken: reply.nextPageToken, remaining }, gameCount });
  });

  const current = page?.key === key ? page : undefined;
  const newCount = current && !cursor ? gameCount - current.gameCount : 0;
  const hasNewer = !!cursor || newCount > 0;
  const older = current?.next.pageToken ? current.next : undefined;
  const showNewer = () => (cursor ? setCursors(cursors.slice(0, -1)) : setReloads(reloads + 1));
  return (
    <section class="recent-games" aria-label="Recent games">
      <h3>
        Recent games <small>{newCount > 0 && `${formatCount(newCount, "more game")} finished`}</small>
      </h3>
      <Slots label="Pages of games">
        <button type="button" aria-disabled={!hasNewer} onClick={hasNewer ? showNewer : undefined}>
          Newer games
        </button>
        <button type="button" aria-disabled={!older} onClick={older && (() => setCursors([...cursors, older]))}>
          Older games
        </button>
      </Slots>
      {page && page.games.length > 0 && <GameTable t={t} standing={standing} games={page.games} />}
      <p role={errorText ? "alert" : "status"} class="quiet">
        {errorText || (current && describeEnd(current))}
      </p>
    </section>
  );
}

function describeEnd({ games, next, gameCount }: Page): string {
  if (next.pageToken) return "";
  if (next.remaining > 0) {
    const deleted = formatCount(next.remaining, "older game");
    return `The server has deleted ${deleted}. The rating still includes every result.`;
  }
  return games.length === 0 && gameCount === 0 ? "No games yet." : "";
}

function GameTable({ t, standing, games }: { t: Tournament; standing: Standing; games: TournamentGame[] }) {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Opponent</th>
          <th scope="col">Side</th>
          <th scope="col" class="result">
            Result
          </th>
          <th scope="col" title="The rating after the game">
            Rating
          </th>
          <th scope="col">Game</th>
        </tr>
      </thead>
      <tbody>
        {games.map(({ game, xRating, oRating }) => {
          if (!game) return null;
          const side = sideOf(t, standing, game);
          return <GameRow key={game.id} game={game} side={side} rating={side === Mark.X ? xRating : oRating} />;
        })}
      </tbody>
    </table>
  );
}

function GameRow({ game, side, rating }: { game: Game; side: Mark; rating?: number }) {
  const hasComputer = useHasComputer();
  const opponent = opponentOf(game, side);
  const opensAnalysis = hasComputer && isLoss(game, side) && !!game.moveCount;
  const action = opensAnalysis ? "Analyze" : isOver(game) ? "Replay" : "Watch";
  return (
    <tr class={isLoss(game, side) ? "loss" : undefined}>
      <th scope="row">{opponent && <Name player={opponent} />}</th>
      <td>{describeSide(game, side)}</td>
      <td class="result">
        <strong>{describeResult(game, side)}</strong> <small>{describeReason(game, side)}</small>
      </td>
      <td>{rating !== undefined && Math.round(rating)}</td>
      <td>
        <Link
          to={game.id}
          fragment={opensAnalysis ? analysisFragment : undefined}
          label={asText([`${action} the game against `, opponent])}
        >
          {action}
        </Link>
      </td>
    </tr>
  );
}
