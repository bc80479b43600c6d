import { useState } from "preact/hooks";
import type { Game } from "./gen/tictactoe/v1/tictactoe_pb";
import { Header } from "./header";
import { useTask } from "./hooks";
import { kept, useOwn } from "./keyring";
import { liveGames, openGames, ownGames, type Source } from "./lists";
import { seatsIn } from "./players";
import { Link } from "./route";
import { isOver, isWaiting } from "./rules";
import { Say } from "./say";
import { refreshInfo, sleep } from "./server";
import { Start } from "./start";
import { storageWorks } from "./storage";
import { headline, players, terms } from "./words";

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
          <List title="Your games" source={ownGamesNow} empty="None yet." />
          <WhereTheKeyIs />
          <List title="Open to anyone" source={openGames} empty="Nobody is waiting." />
          <List title="Being played" source={liveGames} empty="Nothing to watch just now." />
        </div>
      </main>
    </>
  );
}

function WhereTheKeyIs() {
  if (useOwn()) {
    return (
      <small>
        Your key to them is kept only in this browser,{" "}
        {storageWorks() ? "and Safari forgets it after a week away" : "which blocks storage, so a reload loses it"}.{" "}
        <Link to="me">Save it, or use another device.</Link>
      </small>
    );
  }
  return (
    kept().some(({ second }) => !second) && (
      <p role="status">
        The server does not know this browser's key. If you replaced it on another device,{" "}
        <Link to="me">use the new one</Link>.
      </p>
    )
  );
}

function List({ title, source, empty }: { title: string; source: Source; empty: string }) {
  const [count, setCount] = useState(step);
  const [games, setGames] = useState<Game[]>();
  const problem = useTask(count, async (signal) => {
    while (!signal.aborted) {
      if (!document.hidden) setGames(await source(count + 1, signal)); // One more shows whether there are more.
      await sleep(refreshMs);
    }
  });
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {games?.length === 0 && <p class="quiet">{empty}</p>}
      <ul>
        {games?.slice(0, count).map((game) => (
          <Entry key={game.id} game={game} />
        ))}
      </ul>
      {games && games.length > count && (
        <button type="button" aria-label={`More of: ${title}`} onClick={() => setCount(2 * count)}>
          More
        </button>
      )}
      <p role="alert">{problem}</p>
    </section>
  );
}

function Entry({ game }: { game: Game }) {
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
