import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import { nameOf, type Phrase } from "../lib/phrase";

/** What is not a person has a badge, which no name can imitate. */
export function Name({ player }: { player: Player }) {
  return <bdi class={player.computer || !player.name ? "badge" : undefined}>{nameOf(player)}</bdi>;
}

export function Say({ phrase }: { phrase: Phrase }) {
  return phrase.map((part) => (typeof part === "object" ? <Name key={part.id} player={part} /> : part));
}
