import { useState } from "preact/hooks";
import { sizeOf } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { sleep } from "../lib/async";
import { type Slot, updateSlots } from "../lib/slots";
import { useTask } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { Link } from "../ui/route";
import { describeHiddenGames, maxLiveGames } from "./boardCount";
import { liveGames } from "./calls";
import { awaitsRound } from "./words";

/** The boards are polled, because a browser cannot keep a stream open for each of them. */
const refreshMs = 1000;
const maxBoards = 8;

/** Adds empty slots to make `count`, which grows when an entrant joins late. */
const padded = (slots: Slot<Game>[], count: number): Slot<Game>[] =>
  Array.from({ length: count }, (_, index) => slots[index] ?? {});

export function LiveBoards({ t }: { t: Tournament }) {
  // There is a slot for each possible game, so that the page does not shift as games start and end.
  const slotCount = Math.min(maxBoards, maxLiveGames(t));
  const [slots, setSlots] = useState<Slot<Game>[]>([]);
  const [listedCount, setListedCount] = useState(0);
  const errorText = useTask(slotCount, async (signal) => {
    while (!signal.aborted) {
      if (!document.hidden) {
        // The extra game shows whether there are more games than boards.
        const games = (await liveGames(t.id, "", slotCount + 1, signal)).flatMap(({ game }) => game ?? []);
        setSlots((before) => updateSlots(padded(before, slotCount), games));
        setListedCount(games.length);
      }
      await sleep(refreshMs);
    }
  });
  const hasDelayedGames = t.standings.some(({ gameId }) => gameId);
  return (
    <section aria-label="Games in progress">
      <h2>
        Games in progress{" "}
        {awaitsRound(t) && (
          <small>
            Round {t.round} is over{hasDelayedGames && ", except for delayed games"}.
          </small>
        )}
      </h2>
      {maxLiveGames(t) > slotCount && <p class="hidden-games">{describeHiddenGames(t, slotCount, listedCount)}</p>}
      <ul class="boards">
        {padded(slots, slotCount).map(({ item: game, gone }, index) => (
          <li key={index} class={gone ? "gone" : undefined} aria-hidden={!game}>
            {game && (
              <Link to={game.id}>
                <SmallBoard game={game} />
                <small class="X">{game.x && <Name player={game.x} />}</small>
                <small class="O">{game.o && <Name player={game.o} />}</small>
              </Link>
            )}
          </li>
        ))}
      </ul>
      <p role="alert">{errorText}</p>
    </section>
  );
}

function SmallBoard({ game }: { game: Game }) {
  const size = sizeOf(game);
  const lines = Array.from({ length: size - 1 }, (_, i) => `M${i + 1} 0v${size}M0 ${i + 1}h${size}`);
  const markPaths = (mark: string, shape: string) =>
    game.rows.flatMap((cells, row) => [...cells].map((cell, col) => (cell === mark ? `M${col} ${row}${shape}` : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
      <path class="lines" d={lines.join("")} />
      <path class="X" d={markPaths("X", "m.22 .22l.56 .56m0 -.56l-.56 .56").join("")} />
      <path class="O" d={markPaths("O", "m.2 .5a.3 .3 0 0 0 .6 0a.3 .3 0 0 0 -.6 0").join("")} />
    </svg>
  );
}
