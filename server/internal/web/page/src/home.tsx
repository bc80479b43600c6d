import { useState } from "preact/hooks";
import { ListGamesRequest_Filter as Filter, type Game, Mark } from "./gen/tictactoe/v1/tictactoe_pb";
import { useTask } from "./hooks";
import { callAs, known, seatsIn } from "./players";
import { Link } from "./route";
import { isOver, isWaiting } from "./rules";
import { api, persist, sleep, timeoutMs } from "./server";
import { Start } from "./start";
import { headline, nameOf, terms } from "./words";

const refreshMs = 4000;
const pageSize = 8;
const ownPlayers = 4;

async function listed(filter: Filter, signal: AbortSignal): Promise<Game[]> {
  return (await persist(signal, () => api.listGames({ filter, pageSize }, { signal, timeoutMs }))).games;
}

/** Returns this browser's games: those that go on, then the latest that ended. */
async function own(signal: AbortSignal): Promise<Game[]> {
  const games = new Map<string, Game>();
  for (const request of [{ filter: Filter.MINE_UNFINISHED }, { filter: Filter.MINE, pageSize }]) {
    for (const me of known().slice(-ownPlayers)) {
      const page = await callAs(me, signal, (options) => api.listGames(request, options)).catch(() => undefined);
      for (const game of page?.games ?? []) games.set(game.id, game);
    }
  }
  return [...games.values()];
}

export function Home() {
  const [lists, setLists] = useState<Game[][]>();
  const problem = useTask(async (signal) => {
    while (!signal.aborted) {
      if (!document.hidden) {
        setLists(await Promise.all([own(signal), listed(Filter.OPEN, signal), listed(Filter.LIVE, signal)]));
      }
      await sleep(refreshMs);
    }
  });
  return (
    <main class="home">
      <Start />
      <div class="lists">
        <List title="Your games" games={lists?.[0]} empty="None yet." />
        <List title="Open to anyone" games={lists?.[1]} empty="Nobody is waiting." />
        <List title="Being played" games={lists?.[2]} empty="Nothing to watch just now." />
        <p role="alert">{problem}</p>
      </div>
    </main>
  );
}

function List({ title, games, empty }: { title: string; games?: Game[]; empty: string }) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {games?.length === 0 && <p class="quiet">{empty}</p>}
      <ul>
        {games?.map((game) => {
          const seats = seatsIn(game);
          const mine = seats.find(({ mark }) => mark === game.turn) ?? seats[0];
          return (
            <li key={game.id} class={mine?.mark === game.turn ? "due" : isOver(game) ? "past" : undefined}>
              <Link to={game.id}>
                <span>
                  {isWaiting(game)
                    ? nameOf(game, game.x ? Mark.X : Mark.O)
                    : `${nameOf(game, Mark.X)} and ${nameOf(game, Mark.O)}`}
                </span>
                <small>
                  {terms(game)} · <em>{headline(game, mine?.mark)}</em>
                </small>
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
