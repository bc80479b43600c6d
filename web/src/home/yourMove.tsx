import { useEffect, useState } from "preact/hooks";
import { useDueGames } from "../game/ownGames";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Slot, toSlots, updateSlots } from "../lib/slots";
import { GameItem } from "./items";
import { Rows } from "./list";

const maxGames = 50;

/**
 * The games that are waiting for the user, and then `offers`. They are in one row that scrolls sideways, so that its
 * height is known before they have loaded.
 */
export function YourMove({ offers }: { offers: Game[] }) {
  const due = useDueGames();
  const games = [...(due ?? []), ...offers];
  const [slots, setSlots] = useState<Slot<Game>[]>(() => toSlots(games.slice(0, maxGames), maxGames));
  useEffect(() => {
    const update = () => setSlots((before) => updateSlots(before, games));
    update();
    const timer = setTimeout(update, 2000); // The second update frees the slots of the games that are gone.
    return () => clearTimeout(timer);
  }, [games.map(({ id, version }) => `${id} ${version}`).join()]);
  const used = slots.slice(0, Math.max(1, slots.map(({ item }) => !!item).lastIndexOf(true) + 1));
  const isEmpty = due && used.every(({ item }) => !item);
  return (
    <section class="your-move lists" aria-label="Waiting for you">
      <h2>Waiting for you{games.length > 1 && ` (${games.length})`}</h2>
      <Rows slots={used} placeholder={isEmpty ? "No game is waiting for your move." : ""}>
        {(game) => <GameItem game={game} opponentOnly />}
      </Rows>
    </section>
  );
}
