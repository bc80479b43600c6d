import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import { nameOf, type Phrase } from "../lib/phrase";

/** Shows a player's name. The computer and deleted players are shown as badges, which a chosen name cannot imitate. */
export function Name({ player }: { player: Player }) {
  return <bdi class={player.computer || !player.name ? "badge" : undefined}>{nameOf(player)}</bdi>;
}

export function PhraseText({ phrase }: { phrase: Phrase }) {
  return phrase.map((part) => (typeof part === "object" ? <Name key={part.id} player={part} /> : part));
}
