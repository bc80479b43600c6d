// The lists of games on the home page.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { usable } from "../api/keyring";
import { callAs } from "../api/players";
import { reasonOf } from "../api/refusals";
import { api, ask, type Call } from "../api/server";
import { isOver, isWaiting } from "../game/rules";
import { ListGamesRequest_Filter as Filter, type Game } from "../gen/tictactoe/v1/tictactoe_pb";

/** Fetches up to a number of games, or a few more. */
export type Source = (count: number, signal: AbortSignal) => Promise<Game[]>;

/** An offer of a rematch is looked for in this many of a player's latest games. */
const offerDepth = 50;

async function pages(filter: Filter, count: number, make: <T>(call: Call<T>) => Promise<T>): Promise<Game[]> {
  const games: Game[] = [];
  let pageToken = "";
  do {
    const page = await make((options) => api.listGames({ filter, pageSize: count - games.length, pageToken }, options));
    games.push(...page.games);
    pageToken = page.nextPageToken;
  } while (pageToken && games.length < count);
  return games;
}

export const openGames: Source = (count, signal) => pages(Filter.OPEN, count, (call) => ask(signal, call));
export const liveGames: Source = (count, signal) => pages(Filter.LIVE, count, (call) => ask(signal, call));

const createdMs = (game: Game): number => (game.createTime ? timestampMs(game.createTime) : 0);

/** Returns this browser's games: rematches that it is offered, those that go on, and those that have ended. */
export const ownGames: Source = async (count, signal) => {
  const games = new Map<string, Game>();
  for (const me of usable()) {
    try {
      const make = <T>(call: Call<T>) => callAs(me, signal, call);
      const unfinished = await pages(Filter.MINE_UNFINISHED, count, make);
      const latest = await pages(Filter.MINE, Math.max(count, offerDepth), make);
      for (const game of [...unfinished, ...latest]) games.set(game.id, game);
    } catch (error) {
      if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    }
  }
  const held = [...games.values()].sort((a, b) => Number(isOver(a)) - Number(isOver(b)) || createdMs(b) - createdMs(a));
  const rematches = held.map((game) => game.rematchGameId).filter((id) => id && !games.has(id));
  return [...(await offersAmong(rematches, signal)), ...held];
};

/** Holds the rematches that are known to wait no longer. */
const answered = new Set<string>();

async function offersAmong(rematches: string[], signal: AbortSignal): Promise<Game[]> {
  const offers: Game[] = [];
  for (const gameId of rematches.filter((id) => !answered.has(id))) {
    const status = await ask(signal, (options) => api.getStatus({ gameId }, options)).catch(() => undefined);
    signal.throwIfAborted();
    if (status?.game && isWaiting(status.game)) offers.push(status.game);
    else answered.add(gameId);
  }
  return offers;
}
