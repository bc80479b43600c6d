import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";

const deadlineOf = ({ deadline }: Game): number => (deadline ? timestampMs(deadline) : Infinity);

/**
 * Returns the games in which it is the user's move, with the earliest deadline first. `seen` is a snapshot from another
 * source, which takes the place of an older version in `games`.
 */
export function dueGames(games: Game[], seen: Game | undefined, isMyTurn: (game: Game) => boolean): Game[] {
  return games
    .map((game) => (game.id === seen?.id && seen.version > game.version ? seen : game))
    .filter(isMyTurn)
    .sort((a, b) => deadlineOf(a) - deadlineOf(b));
}
