// The cross-table. A round robin has a column for each opponent, and a Swiss one for each round.

import { useEffect, useRef, useState } from "preact/hooks";
import { sleep } from "../api/server";
import { isOver } from "../game/rules";
import { detail, headline, players } from "../game/words";
import type { Game, Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { nameOf } from "../lib/phrase";
import { useTask } from "../ui/hooks";
import { Link } from "../ui/route";
import { Name, Say } from "../ui/say";
import { GameList } from "./calls";
import { keyOf, type Meeting, meetingsIn } from "./results";
import { count, isRunning, isSwiss, showPoints } from "./words";

const refreshMs = 2000;

/** Returns the meetings of some entrants, and whether any have been left out. A large tournament is fetched an entrant at a time. */
function useMeetings(t: Tournament, entrants: Player[], oneByOne: boolean) {
  const { current: lists } = useRef(new Map<string, GameList>());
  const [rows, setRows] = useState(new Map<string, Map<string, Meeting>>());
  const wanted = useRef(entrants);
  wanted.current = entrants;
  const problem = useTask(`${t.status} ${oneByOne && !isRunning(t) && entrants[0]?.id}`, async (signal) => {
    do {
      for (const entrant of document.hidden && isRunning(t) ? [] : oneByOne ? wanted.current : [undefined]) {
        const id = entrant?.id ?? "";
        const list = lists.get(id) ?? new GameList(t.id, id);
        lists.set(id, list);
        await list.refresh(signal);
        const found = [...meetingsIn(list.games)].filter(([key]) => !entrant || key === keyOf(entrant));
        setRows((before) => new Map([...before, ...found]));
      }
      await sleep(refreshMs);
    } while (isRunning(t) && !signal.aborted);
  });
  return { rows, problem, cut: [...lists.values()].some(({ cut }) => cut) };
}

export function CrossTable({ t }: { t: Tournament }) {
  const field = t.standings.flatMap(({ player }) => player ?? []);
  const oneByOne = (t.gameCount ?? 0) > GameList.limit;
  const pageSize = oneByOne ? 8 : 50;
  const [page, setPage] = useState(0);
  const first = page * pageSize;
  const shown = field.slice(first, first + pageSize);
  const { rows, problem, cut } = useMeetings(t, shown, oneByOne);
  const [opened, setOpened] = useState<{ entrant: string; opponent: string }>();
  const numbers = new Map(field.map((player, index) => [keyOf(player), index + 1]));
  const columns = Array.from({ length: isSwiss(t) ? t.round : field.length }, (_, index) => index + 1);

  function cells(player: Player) {
    const entrant = keyOf(player);
    const meetings = [...(rows.get(entrant)?.values() ?? [])];
    const byColumn = new Map(meetings.map((m) => [isSwiss(t) ? m.round : numbers.get(m.opponent), m]));
    return columns.map((column) => {
      const meeting = byColumn.get(column);
      if (!meeting)
        return <td key={column} class={!isSwiss(t) && column === numbers.get(entrant) ? "self" : undefined} />;
      const number = numbers.get(meeting.opponent) ?? 0;
      const open = () => setOpened({ entrant, opponent: meeting.opponent });
      return (
        <Cell
          key={column}
          meeting={meeting}
          against={field[number - 1]}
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
                <th key={column} scope="col" title={isSwiss(t) ? `Round ${column}` : field[column - 1]?.name}>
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
      <Pager page={page} size={pageSize} total={field.length} onPage={setPage} />
      {cut && <p class="quiet">This table includes only the first {count(GameList.limit, "game")} of each entrant.</p>}
      <p role="alert">{problem}</p>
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

function Cell(props: { meeting: Meeting; against?: Player; number: number; onOpen(): void }) {
  const { games, points, decided } = props.meeting;
  const live = games.some((game) => !isOver(game));
  const score = decided > 0 ? showPoints(points) : live ? "…" : "–";
  const content = (
    <>
      {score}
      {props.number > 0 && <sub>{props.number}</sub>}
    </>
  );
  const opponent = props.against ? nameOf(props.against) : "another entrant";
  const label = `${count(points, "point")} from ${count(games.length, "game")} against ${opponent}`;
  const [only] = games;
  return (
    <td class={2 * points > decided ? "won" : 2 * points < decided ? "lost" : undefined} title={label}>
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
        <h2>{games[0] && <Say phrase={players(games[0])} />}</h2>
        <ul>
          {games.map((game) => (
            <li key={game.id}>
              <Link to={game.id}>
                <span>
                  <Say phrase={headline(game)} />
                </span>
                <small>
                  <Say phrase={detail(game)} />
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
