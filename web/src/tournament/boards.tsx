import { useState } from "preact/hooks";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { sleep } from "../lib/async";
import { type Slot, updateSlots } from "../lib/slots";
import { useTask } from "../ui/hooks";
import { describeHiddenGames, maxLiveGames } from "./boardCount";
import { liveGames } from "./calls";
import { SmallBoard } from "./smallBoard";
import { awaitsRound } from "./state";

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
        const games = await liveGames(t.id, "", slotCount + 1, signal);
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
            {game && <SmallBoard game={game} />}
          </li>
        ))}
      </ul>
      <p role="alert">{errorText}</p>
    </section>
  );
}
