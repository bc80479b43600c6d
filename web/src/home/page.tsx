import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { kept, useOwn } from "../api/keyring";
import { seatsIn } from "../api/players";
import { refreshInfo, sleep } from "../api/server";
import { isOver, isWaiting } from "../game/rules";
import { headline, players, terms } from "../game/words";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { storageWorks } from "../lib/storage";
import { listedTournaments, ownTournaments } from "../tournament/calls";
import { format, hasEnded, progress } from "../tournament/words";
import { Header } from "../ui/header";
import { useTask } from "../ui/hooks";
import { Link } from "../ui/route";
import { Say } from "../ui/say";
import { liveGames, openGames, ownGames, type Source } from "./lists";
import { Start } from "./start";

const refreshMs = 4000;
const step = 8;

/** The server may have come back on other data, for which our keys do or do not work. */
const ownGamesNow: Source = async (count, signal) => {
  await refreshInfo(signal);
  return ownGames(count, signal);
};

export function Home() {
  return (
    <>
      <Header />
      <main class="home">
        <Start />
        <div class="lists stack">
          <List title="Your games" source={ownGamesNow} Entry={GameEntry} empty="No games yet." />
          <WhereTheKeyIs />
          <List title="Your tournaments" source={ownTournaments} Entry={TournamentEntry} />
          <List title="Open games" source={openGames} Entry={GameEntry} empty="Nobody is waiting for an opponent." />
          <List title="Games in progress" source={liveGames} Entry={GameEntry} empty="No games to watch right now." />
          <List title="Tournaments" source={listedTournaments} Entry={TournamentEntry} />
          <p>
            <Link to="new-tournament" class="button">
              Create a tournament
            </Link>
          </p>
        </div>
      </main>
    </>
  );
}

function WhereTheKeyIs() {
  if (useOwn()) {
    return (
      <small>
        Your player key is stored only in this browser.{" "}
        {storageWorks()
          ? "Safari deletes it after a week without a visit"
          : "Storage is blocked, so you will lose it if you reload the page"}
        . <Link to="me">Back it up or use it on another device.</Link>
      </small>
    );
  }
  return (
    kept().some(({ second }) => !second) && (
      <p role="status">
        The server does not recognize this browser's player key. If you replaced it on another device,{" "}
        <Link to="me">enter the new player key</Link>.
      </p>
    )
  );
}

interface ListProps<T> {
  title: string;
  source(count: number, signal: AbortSignal): Promise<T[]>;
  Entry: FunctionComponent<{ item: T }>;
  /** Says that there is nothing. Without it, an empty list is not shown at all. */
  empty?: string;
}

function List<T extends { id: string }>({ title, source, Entry, empty }: ListProps<T>) {
  const [count, setCount] = useState(step);
  const [items, setItems] = useState<T[]>();
  const problem = useTask(count, async (signal) => {
    while (!signal.aborted) {
      if (!document.hidden) setItems(await source(count + 1, signal)); // One more shows whether there are more.
      await sleep(refreshMs);
    }
  });
  if (!empty && !items?.length && !problem) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {items?.length === 0 && <p class="quiet">{empty}</p>}
      <ul>
        {items?.slice(0, count).map((item) => (
          <Entry key={item.id} item={item} />
        ))}
      </ul>
      {items && items.length > count && (
        <button type="button" aria-label={`Show more: ${title}`} onClick={() => setCount(2 * count)}>
          Show more
        </button>
      )}
      <p role="alert">{problem}</p>
    </section>
  );
}

function TournamentEntry({ item: t }: { item: Tournament }) {
  return (
    <li class={hasEnded(t) ? "past" : undefined}>
      <Link to={t.id}>
        <span>
          <bdi>{t.name}</bdi>
        </span>
        <small>
          {format(t)} · {terms({ rules: t.settings?.rules })} · <em>{progress(t)}</em>
        </small>
      </Link>
    </li>
  );
}

function GameEntry({ item: game }: { item: Game }) {
  const seats = seatsIn(game);
  const mine = seats.find(({ mark }) => mark === game.turn) ?? seats[0];
  const due = mine ? mine.mark === game.turn : isWaiting(game) && game.seatReserved;
  return (
    <li class={due ? "due" : isOver(game) ? "past" : undefined}>
      <Link to={game.id}>
        <span>
          <Say phrase={players(game)} />
        </span>
        <small>
          {terms(game)} ·{" "}
          <em>
            <Say phrase={headline(game, mine?.mark)} />
          </em>
        </small>
      </Link>
    </li>
  );
}
