// Fetches the contents of the home page's lists.

import { toJsonString } from "@bufbuild/protobuf";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { currentPlayer, usablePlayers } from "../api/keyring";
import { callAs, unlessRejected } from "../api/players";
import { api, type Call, callWithRetry } from "../api/server";
import { isOver, isWaiting } from "../game/rules";
import {
  ListGamesRequest_Filter as Filter,
  type Game,
  type Rules,
  RulesSchema,
} from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { listedTournaments, ownTournaments } from "../tournament/calls";

/** Fetches at least `count` items, or all of them if there are fewer. */
export type Source<T> = (count: number, signal: AbortSignal) => Promise<T[]>;

/** Rules for which another player is waiting in matchmaking. */
export interface WaitingRules {
  id: string;
  waitingFor: Rules;
}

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

async function waitingRules(signal: AbortSignal): Promise<WaitingRules[]> {
  const me = currentPlayer();
  const call: Call<{ rules: Rules[] }> = (options) => api.getMatchmakingQueue({}, options);
  const queue = (me && (await unlessRejected(callAs(me, signal, call)))) ?? (await callWithRetry(signal, call));
  return queue.rules.map((rules) => ({ id: toJsonString(RulesSchema, rules), waitingFor: rules }));
}

/** Returns the ways to start playing immediately: players in matchmaking first, and then games with an open seat. */
export const openGames: Source<WaitingRules | Game> = async (count, signal) => [
  ...(await waitingRules(signal)),
  ...(await fetchGames(Filter.OPEN, count, (call) => callWithRetry(signal, call))),
];

export const liveGames: Source<Game> = (count, signal) =>
  fetchGames(Filter.LIVE, count, (call) => callWithRetry(signal, call));

/** Returns the user's tournaments, followed by the listed ones. */
export const tournaments: Source<Tournament> = async (count, signal) => {
  const own = await ownTournaments(count, signal);
  const listed = await listedTournaments(count, signal);
  return [...own, ...listed.filter(({ id }) => !own.some((mine) => mine.id === id))];
};

const createdMs = (game: Game): number => (game.createTime ? timestampMs(game.createTime) : 0);

/** Returns the games of this browser's players: rematch offers first, then unfinished games, then finished games. */
export const ownGames: Source<Game> = async (count, signal) => {
  const games = new Map<string, Game>();
  for (const me of usablePlayers()) {
    const makeCall = <T>(call: Call<T>) => callAs(me, signal, call);
    const unfinished = (await unlessRejected(fetchGames(Filter.MINE_UNFINISHED, count, makeCall))) ?? [];
    const latest = (await unlessRejected(fetchGames(Filter.MINE, Math.max(count, offerDepth), makeCall))) ?? [];
    for (const game of [...unfinished, ...latest]) games.set(game.id, game);
  }
  const isCanceledOffer = (game: Game) => game.seatReserved && isOver(game);
  const sorted = [...games.values()]
    .filter((game) => !isCanceledOffer(game))
    .sort((a, b) => Number(isOver(a)) - Number(isOver(b)) || createdMs(b) - createdMs(a));
  const rematches = sorted.map((game) => game.rematchGameId).filter((id) => id && !games.has(id));
  return [...(await offersAmong(rematches, signal)), ...sorted];
};

/** The IDs of rematches that are no longer waiting for an answer. */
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
