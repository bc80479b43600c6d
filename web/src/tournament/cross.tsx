// The cross-table. It has a column for each opponent in a round robin, and for each round in a Swiss tournament.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCurrentPlayer } from "../api/keyring";
import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Pairing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { nameOf } from "../lib/phrase";
import { Name } from "../ui/phrase";
import { useRemembered } from "../ui/remembered";
import { listPairings } from "./calls";
import { PairingGames } from "./pairingGames";
import { useRefreshed } from "./refresh";
import { byEntrant, type Cell, marks, resultsVersion, rowOf } from "./results";
import { asOrganizer, hasSPRT, isSwiss } from "./state";
import { formatPoints } from "./words";

/** Up to this many pairings are fetched as one list. A larger tournament is fetched one visible row at a time. */
const maxPairingsInOneList = 2500;
const rowsPerPage = { oneList: 75, perRow: 10 };

/** Returns the pairings of each of `players`, by player ID. */
async function loadRows(tournamentId: string, players: Player[], signal: AbortSignal) {
  const rows = new Map<string, Pairing[]>();
  for (const { id } of players) rows.set(id, await listPairings(tournamentId, id, signal));
  return rows;
}

/** Reports whether the table in `scroller` is too wide for it. */
function useOverflows(scroller: RefObject<HTMLElement | null>): boolean {
  const [overflows, setOverflows] = useState(false);
  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setOverflows(element.scrollWidth > element.clientWidth));
    for (const observed of [element, ...element.children]) observer.observe(observed);
    return () => observer.disconnect();
  }, []);
  return overflows;
}

/** The cell whose games are shown. */
interface Opened {
  playerId: string;
  opponentId: string;
}

export function CrossTable({ t }: { t: Tournament }) {
  const me = useCurrentPlayer();
  const entrants = t.standings.flatMap(({ player }) => player ?? []);
  const columnCount = isSwiss(t) ? t.round : entrants.length;
  const perRow = (entrants.length * columnCount) / 2 > maxPairingsInOneList;
  const pageSize = perRow ? rowsPerPage.perRow : rowsPerPage.oneList;
  const [savedFirst, setFirst] = useRemembered("crossTableFirstRow", 0);
  const first = savedFirst - (savedFirst % pageSize);
  const shown = entrants.slice(first, first + pageSize);
  const version = resultsVersion(t);
  const { value: pairings, errorText } = useRefreshed(perRow && first, version, async (signal) =>
    perRow ? loadRows(t.id, shown, signal) : byEntrant(await listPairings(t.id, "", signal)),
  );

  // Back from a game returns to the list of games that it was opened from, with the table scrolled as before.
  const [opened, setOpened] = useRemembered<Opened | null>("crossTableOpened", null);
  const [scrollLeft, setScrollLeft] = useRemembered("crossTableScrollLeft", 0);
  const scroller = useRef<HTMLDivElement>(null);
  const overflows = useOverflows(scroller);
  useLayoutEffect(() => {
    if (scrollLeft > 0) scroller.current?.scrollTo(scrollLeft, 0);
  }, [pairings === undefined]);
  function open(cell: Opened): void {
    setScrollLeft(scroller.current?.scrollLeft ?? 0);
    setOpened(cell);
  }

  // The table can have thousands of cells, so it is rendered again only when its content changes.
  const table = useMemo(() => {
    const columns = Array.from({ length: columnCount }, (_, index) => index + 1);
    return (
      <table aria-busy={!pairings}>
        <Headings t={t} columns={columns} />
        <tbody>
          {shown.map((player, index) => (
            <EntrantRow
              key={player.id}
              t={t}
              player={player}
              number={first + index + 1}
              columns={columns}
              pairings={pairings?.get(player.id)}
              onOpen={open}
            />
          ))}
        </tbody>
      </table>
    );
  }, [version, first, pairings]);

  return (
    <section aria-label="Cross-table">
      <h2>
        Cross-table{" "}
        <small>
          {isSwiss(t) ? "points per round, with the opponent's row number" : "points against each opponent"}
        </small>
      </h2>
      <Legend t={t} />
      <div class={overflows ? "cross overflows" : "cross"} ref={scroller}>
        {table}
      </div>
      <Pager first={first} size={pageSize} total={entrants.length} onChange={setFirst} />
      <p role="alert">{errorText}</p>
      {opened && <PairingGames t={t} {...opened} organizer={asOrganizer(t, me)} onClose={() => setOpened(null)} />}
    </section>
  );
}

function Legend({ t }: { t: Tournament }) {
  const unused = [...(isSwiss(t) ? [] : [marks.bye, marks.missed]), ...(hasSPRT(t) ? [marks.unplayed] : [])];
  const possible = Object.values(marks).filter((mark) => !unused.includes(mark));
  return (
    <ul class="legend" aria-label="Legend">
      {possible.map(({ symbol, meaning }) => (
        <li key={symbol}>
          <b>{symbol}</b> {meaning}
        </li>
      ))}
    </ul>
  );
}

function Headings({ t, columns }: { t: Tournament; columns: number[] }) {
  function describe(column: number): string {
    const opponent = t.standings[column - 1]?.player;
    return isSwiss(t) || !opponent ? `Round ${column}` : `${column}, ${nameOf(opponent)}`;
  }
  return (
    <thead>
      <tr>
        <td>
          <small>Scroll for more →</small>
        </td>
        {columns.map((column) => (
          <th key={column} scope="col" aria-label={describe(column)} title={describe(column)}>
            {isSwiss(t) ? `R${column}` : column}
          </th>
        ))}
        <th scope="col" class="total">
          Total
        </th>
      </tr>
    </thead>
  );
}

function EntrantRow(props: {
  t: Tournament;
  player: Player;
  number: number;
  columns: number[];
  /** Unset until the entrant's pairings have loaded. */
  pairings?: Pairing[];
  onOpen(cell: Opened): void;
}) {
  const { t, player, number, pairings } = props;
  const { cells, total } = rowOf(t, player.id, pairings ?? []);
  return (
    <tr>
      <th scope="row">
        <small>{number}</small> <Name player={player} />
      </th>
      {props.columns.map((column) => {
        const cell = cells.get(column);
        if (!cell) return <td key={column} class={!isSwiss(t) && column === number ? "self" : undefined} />;
        const open = (opponentId: string) => props.onOpen({ playerId: player.id, opponentId });
        return <ResultCell key={column} cell={cell} showsOpponent={isSwiss(t)} onOpen={open} />;
      })}
      <td class="total">
        <strong>{pairings && formatPoints(total)}</strong>
      </td>
    </tr>
  );
}

function ResultCell(props: { cell: Cell; showsOpponent: boolean; onOpen(opponentId: string): void }) {
  const { points, outcome, opponent, hasGames, symbols, label } = props.cell;
  const content = (
    <>
      {points !== undefined && <span class="points">{formatPoints(points)}</span>}
      {symbols.length > 0 && <b>{symbols.join("")}</b>}
      {props.showsOpponent && opponent && <sub>{opponent.number}</sub>}
    </>
  );
  return (
    <td class={outcome} title={label}>
      {hasGames && opponent ? (
        <button
          type="button"
          aria-label={label}
          aria-haspopup="dialog"
          onClick={() => props.onOpen(opponent.player.id)}
        >
          {content}
        </button>
      ) : (
        <span role="img" aria-label={label}>
          {content}
        </span>
      )}
    </td>
  );
}

/** Selects a page of rows. `first` is the index of the page's first row. */
function Pager(props: { first: number; size: number; total: number; onChange(first: number): void }) {
  const { size, total } = props;
  const firsts = Array.from({ length: Math.ceil(total / size) }, (_, index) => index * size);
  return (
    firsts.length > 1 && (
      <label class="field">
        Rows{" "}
        <select value={props.first} onChange={(event) => props.onChange(Number(event.currentTarget.value))}>
          {firsts.map((first) => (
            <option key={first} value={first}>
              {first + 1} to {Math.min(total, first + size)}
            </option>
          ))}
        </select>
      </label>
    )
  );
}
