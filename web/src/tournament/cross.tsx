// The cross-table. It has a column for each opponent in a round robin, and for each round in a Swiss tournament.

import { useEffect, useRef, useState } from "preact/hooks";
import { isOver } from "../game/rules";
import { detail, headline, players } from "../game/words";
import type { Game, Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { sleep } from "../lib/async";
import { nameOf } from "../lib/phrase";
import { useTask } from "../ui/hooks";
import { Name, PhraseText } from "../ui/phrase";
import { useRemembered } from "../ui/remembered";
import { Link } from "../ui/route";
import { GameList } from "./calls";
import { keyOf, type Pairing, pairingsIn } from "./results";
import { formatCount, formatPoints, isRunning, isSwiss } from "./words";

const refreshMs = 2000;

/**
 * Returns the pairings by entrant, and whether any game list was truncated. It normally fetches all of the tournament's
 * games. With `perEntrant`, which is for large tournaments, it fetches only the games of `entrants`, one list for each.
 */
function usePairings(t: Tournament, entrants: Player[], perEntrant: boolean) {
  const { current: lists } = useRef(new Map<string, GameList>());
  const [rows, setRows] = useState(new Map<string, Map<string, Pairing>>());
  const wanted = useRef(entrants);
  wanted.current = entrants;
  const errorText = useTask(`${t.status} ${perEntrant && !isRunning(t) && entrants[0]?.id}`, async (signal) => {
    do {
      for (const entrant of document.hidden && isRunning(t) ? [] : perEntrant ? wanted.current : [undefined]) {
        const id = entrant?.id ?? "";
        const list = lists.get(id) ?? new GameList(t.id, id);
        lists.set(id, list);
        await list.refresh(signal);
        const found = [...pairingsIn(list.games)].filter(([key]) => !entrant || key === keyOf(entrant));
        setRows((before) => new Map([...before, ...found]));
      }
      await sleep(refreshMs);
    } while (isRunning(t) && !signal.aborted);
  });
  return { rows, errorText, truncated: [...lists.values()].some(({ truncated }) => truncated) };
}

export function CrossTable({ t }: { t: Tournament }) {
  const entrants = t.standings.flatMap(({ player }) => player ?? []);
  const perEntrant = (t.gameCount ?? 0) > GameList.limit;
  const pageSize = perEntrant ? 8 : 50;
  const [page, setPage] = useRemembered("crossTablePage", 0);
  const first = page * pageSize;
  const shown = entrants.slice(first, first + pageSize);
  const { rows, errorText, truncated } = usePairings(t, shown, perEntrant);
  const [opened, setOpened] = useState<{ entrant: string; opponent: string }>();
  const numbers = new Map(entrants.map((player, index) => [keyOf(player), index + 1]));
  const columns = Array.from({ length: isSwiss(t) ? t.round : entrants.length }, (_, index) => index + 1);

  function cells(player: Player) {
    const entrant = keyOf(player);
    const pairings = [...(rows.get(entrant)?.values() ?? [])];
    const byColumn = new Map(pairings.map((m) => [isSwiss(t) ? m.round : numbers.get(m.opponent), m]));
    return columns.map((column) => {
      const pairing = byColumn.get(column);
      if (!pairing)
        return <td key={column} class={!isSwiss(t) && column === numbers.get(entrant) ? "self" : undefined} />;
      const number = numbers.get(pairing.opponent) ?? 0;
      const open = () => setOpened({ entrant, opponent: pairing.opponent });
      return (
        <Cell
          key={column}
          pairing={pairing}
          against={entrants[number - 1]}
          number={isSwiss(t) ? number : 0}
          onOpen={open}
        />
      );
    });
  }

  return (
    <section aria-label="Cross-table">
      <h2>
        Cross-table{" "}
        <small>
          {isSwiss(t) ? "points per round, with the opponent's row number" : "points against each opponent"}
        </small>
      </h2>
      <div class="cross">
        <table>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th key={column} scope="col" title={isSwiss(t) ? `Round ${column}` : entrants[column - 1]?.name}>
                  {isSwiss(t) ? `R${column}` : column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((player, index) => (
              <tr key={player.id}>
                <th scope="row">
                  <small>{first + index + 1}</small> <Name player={player} />
                </th>
                {cells(player)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager page={page} size={pageSize} total={entrants.length} onPage={setPage} />
      {truncated && (
        <p class="quiet">This table includes only the first {formatCount(GameList.limit, "game")} of each entrant.</p>
      )}
      <p role="alert">{errorText}</p>
      {opened && (
        <Games
          games={rows.get(opened.entrant)?.get(opened.opponent)?.games ?? []}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}

function Pager({
  page,
  size,
  total,
  onPage,
}: {
  page: number;
  size: number;
  total: number;
  onPage(page: number): void;
}) {
  const pages = Array.from({ length: Math.ceil(total / size) }, (_, index) => index);
  return (
    pages.length > 1 && (
      <label class="field">
        Rows{" "}
        <select value={page} onChange={(event) => onPage(Number(event.currentTarget.value))}>
          {pages.map((index) => (
            <option key={index} value={index}>
              {index * size + 1} to {Math.min(total, (index + 1) * size)}
            </option>
          ))}
        </select>
      </label>
    )
  );
}

function Cell(props: { pairing: Pairing; against?: Player; number: number; onOpen(): void }) {
  const { games, points, resultCount } = props.pairing;
  const live = games.some((game) => !isOver(game));
  const score = resultCount > 0 ? formatPoints(points) : live ? "…" : "–";
  const content = (
    <>
      {score}
      {props.number > 0 && <sub>{props.number}</sub>}
    </>
  );
  const opponent = props.against ? nameOf(props.against) : "another entrant";
  const label = `${formatCount(points, "point")} from ${formatCount(games.length, "game")} against ${opponent}`;
  const [only] = games;
  return (
    <td class={2 * points > resultCount ? "won" : 2 * points < resultCount ? "lost" : undefined} title={label}>
      {only && games.length === 1 ? (
        <Link to={only.id} label={label}>
          {content}
        </Link>
      ) : (
        <button type="button" aria-label={label} onClick={props.onOpen}>
          {content}
        </button>
      )}
    </td>
  );
}

function Games({ games, onClose }: { games: Game[]; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="more lists" closedby="any" onClose={onClose} aria-label="Games in this pairing">
      <form method="dialog" class="stack">
        <h2>{games[0] && <PhraseText phrase={players(games[0])} />}</h2>
        <ul>
          {games.map((game) => (
            <li key={game.id}>
              <Link to={game.id}>
                <span>
                  <PhraseText phrase={headline(game)} />
                </span>
                <small>
                  <PhraseText phrase={detail(game)} />
                </small>
              </Link>
            </li>
          ))}
        </ul>
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
