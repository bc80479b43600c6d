import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { savedPlayers, useCurrentPlayer } from "../api/keyring";
import { seatsIn } from "../api/players";
import { refreshInfo, sleep } from "../api/server";
import { isOver, isWaiting } from "../game/rules";
import { describeRules, headline, players } from "../game/words";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { storageWorks } from "../lib/storage";
import { listedTournaments, ownTournaments } from "../tournament/calls";
import { describeFormat, describeProgress, hasEnded } from "../tournament/words";
import { Header } from "../ui/header";
import { useTask } from "../ui/hooks";
import { PhraseText } from "../ui/phrase";
import { Link } from "../ui/route";
import { liveGames, openGames, ownGames, type Source } from "./lists";
import { Start } from "./start";

const refreshMs = 4000;
const initialCount = 8;

/**
 * Like `ownGames`, but refreshes the server info first. The server might have restarted on another database, and the
 * installation id in the server info determines which saved players are usable.
 */
const refreshedOwnGames: Source = async (count, signal) => {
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
          <List title="Your games" source={refreshedOwnGames} Item={GameItem} empty="No games yet." />
          <PlayerKeyNotice />
          <List title="Your tournaments" source={ownTournaments} Item={TournamentItem} />
          <List title="Open games" source={openGames} Item={GameItem} empty="Nobody is waiting for an opponent." />
          <List title="Games in progress" source={liveGames} Item={GameItem} empty="No games to watch right now." />
          <List title="Tournaments" source={listedTournaments} Item={TournamentItem} />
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

function PlayerKeyNotice() {
  if (useCurrentPlayer()) {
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
    savedPlayers().some(({ second }) => !second) && (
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
  Item: FunctionComponent<{ item: T }>;
  /** The text for an empty list. If it is omitted, an empty list is hidden. */
  empty?: string;
}

function List<T extends { id: string }>({ title, source, Item, empty }: ListProps<T>) {
  const [count, setCount] = useState(initialCount);
  const [items, setItems] = useState<T[]>();
  const errorText = useTask(count, async (signal) => {
    while (!signal.aborted) {
      if (!document.hidden) setItems(await source(count + 1, signal)); // An extra item shows that more exist.
      await sleep(refreshMs);
    }
  });
  if (!empty && !items?.length && !errorText) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {items?.length === 0 && <p class="quiet">{empty}</p>}
      <ul>
        {items?.slice(0, count).map((item) => (
          <Item key={item.id} item={item} />
        ))}
      </ul>
      {items && items.length > count && (
        <button type="button" aria-label={`Show more: ${title}`} onClick={() => setCount(2 * count)}>
          Show more
        </button>
      )}
      <p role="alert">{errorText}</p>
    </section>
  );
}

function TournamentItem({ item: t }: { item: Tournament }) {
  return (
    <li class={hasEnded(t) ? "past" : undefined}>
      <Link to={t.id}>
        <span>
          <bdi>{t.name}</bdi>
        </span>
        <small>
          {describeFormat(t)} · {describeRules({ rules: t.settings?.rules })} · <em>{describeProgress(t)}</em>
        </small>
      </Link>
    </li>
  );
}

function GameItem({ item: game }: { item: Game }) {
  const seats = seatsIn(game);
  const mySeat = seats.find(({ mark }) => mark === game.turn) ?? seats[0];
  const awaitsUser = mySeat ? mySeat.mark === game.turn : isWaiting(game) && game.seatReserved;
  return (
    <li class={awaitsUser ? "due" : isOver(game) ? "past" : undefined}>
      <Link to={game.id}>
        <span>
          <PhraseText phrase={players(game)} />
        </span>
        <small>
          {describeRules(game)} ·{" "}
          <em>
            <PhraseText phrase={headline(game, mySeat?.mark)} />
          </em>
        </small>
      </Link>
    </li>
  );
}
