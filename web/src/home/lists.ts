// The lists of games on the home page.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { reasonOf } from "../api/errors";
import { usablePlayers } from "../api/keyring";
import { callAs } from "../api/players";
import { api, type Call, callWithRetry } from "../api/server";
import { isOver, isWaiting } from "../game/rules";
import { ListGamesRequest_Filter as Filter, type Game } from "../gen/tictactoe/v1/tictactoe_pb";

/** Fetches at least `count` games, or all of them if there are fewer. */
export type Source = (count: number, signal: AbortSignal) => Promise<Game[]>;

/** The number of each player's most recent games that are checked for rematch offers. */
const offerDepth = 50;

async function fetchGames(filter: Filter, count: number, makeCall: <T>(call: Call<T>) => Promise<T>): Promise<Game[]> {
  const games: Game[] = [];
  let pageToken = "";
  do {
    const page = await makeCall((options) =>
      api.listGames({ filter, pageSize: count - games.length, pageToken }, options),
    );
    games.push(...page.games);
    pageToken = page.nextPageToken;
  } while (pageToken && games.length < count);
  return games;
}

export const openGames: Source = (count, signal) =>
  fetchGames(Filter.OPEN, count, (call) => callWithRetry(signal, call));
export const liveGames: Source = (count, signal) =>
  fetchGames(Filter.LIVE, count, (call) => callWithRetry(signal, call));

const createdMs = (game: Game): number => (game.createTime ? timestampMs(game.createTime) : 0);

/** Returns the games of this browser's players: rematch offers first, then unfinished games, then finished games. */
export const ownGames: Source = async (count, signal) => {
  const games = new Map<string, Game>();
  for (const me of usablePlayers()) {
    try {
      const makeCall = <T>(call: Call<T>) => callAs(me, signal, call);
      const unfinished = await fetchGames(Filter.MINE_UNFINISHED, count, makeCall);
      const latest = await fetchGames(Filter.MINE, Math.max(count, offerDepth), makeCall);
      for (const game of [...unfinished, ...latest]) games.set(game.id, game);
    } catch (error) {
      if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    }
  }
  const sorted = [...games.values()].sort(
    (a, b) => Number(isOver(a)) - Number(isOver(b)) || createdMs(b) - createdMs(a),
  );
  const rematches = sorted.map((game) => game.rematchGameId).filter((id) => id && !games.has(id));
  return [...(await offersAmong(rematches, signal)), ...sorted];
};

/** The ids of rematches that are no longer waiting for an answer. */
const answered = new Set<string>();

async function offersAmong(rematches: string[], signal: AbortSignal): Promise<Game[]> {
  const offers: Game[] = [];
  for (const gameId of rematches.filter((id) => !answered.has(id))) {
    const status = await callWithRetry(signal, (options) => api.getStatus({ gameId }, options)).catch(() => undefined);
    signal.throwIfAborted();
    if (status?.game && isWaiting(status.game)) offers.push(status.game);
    else answered.add(gameId);
  }
  return offers;
}
