// API calls that watch and list tournaments and their games.

import { createClient } from "@connectrpc/connect";
import { currentPlayer } from "../api/keyring";
import { callAs, unlessRejected } from "../api/players";
import { pollQuietly } from "../api/poll";
import { type Call, callWithRetry, transport } from "../api/server";
import { heartbeat } from "../api/stream";
import { keepWatching } from "../api/watch";
import { isOver } from "../game/rules";
import {
  type Tournament,
  type TournamentGame,
  Tournaments,
  type WatchTournamentResponse,
} from "../gen/tictactoe/v1/tournament_pb";
import { hasEnded } from "./words";

export const tournaments = createClient(Tournaments, transport);

/** How often a tournament is fetched again after it has ended, to drop the names of players who have been deleted. */
const endedPollMs = 10_000;

/** Passes each change to `report`. Until the tournament ends, the player with `playerId` is shown as present. */
export async function followTournament(
  tournamentId: string,
  playerId: string | undefined,
  signal: AbortSignal,
  report: (t: Tournament) => void,
): Promise<void> {
  await keepWatching<WatchTournamentResponse>(signal, {
    playerId,
    hasLargeMessages: true,
    open: (options) => tournaments.watchTournament({ tournamentId, heartbeat }, options),
    heartbeatOf: ({ event }) => (event.case === "heartbeat" ? event.value : undefined),
    onMessage({ event }) {
      if (event.case === "tournament") report(event.value);
      return event.case !== "tournament" || !hasEnded(event.value);
    },
  });
  await pollQuietly(signal, { intervalMs: endedPollMs, timeoutMs: endedPollMs }, async (options) => {
    const { tournament } = await tournaments.getTournament({ tournamentId }, options);
    if (tournament) report(tournament);
  });
}

export async function liveGames(
  tournamentId: string,
  playerId: string,
  pageSize: number,
  signal: AbortSignal,
): Promise<TournamentGame[]> {
  const request = { tournamentId, playerId, pageSize, unfinished: true };
  return (await callWithRetry(signal, (options) => tournaments.listTournamentGames(request, options))).games;
}

/** A cache of the games of a tournament or of one entrant. A refresh fetches only the pages that can still change. */
export class GameList {
  /** The maximum number of games to fetch. */
  static readonly limit = 3000;

  games: TournamentGame[] = [];
  /** Whether there are more games than the limit. */
  truncated = false;
  private readonly finalPages = new Map<string, { games: TournamentGame[]; nextPageToken: string }>();

  constructor(
    private readonly tournamentId: string,
    private readonly playerId: string,
  ) {}

  async refresh(signal: AbortSignal): Promise<void> {
    const games: TournamentGame[] = [];
    let pageToken = "";
    do {
      const request = { tournamentId: this.tournamentId, playerId: this.playerId, pageSize: 100, pageToken };
      const page =
        this.finalPages.get(pageToken) ??
        (await callWithRetry(signal, (options) => tournaments.listTournamentGames(request, options)));
      if (page.nextPageToken && page.games.every(({ game }) => game && isOver(game)))
        this.finalPages.set(pageToken, page);
      games.push(...page.games);
      pageToken = page.nextPageToken;
    } while (pageToken && games.length < GameList.limit);
    this.games = games;
    this.truncated = pageToken !== "";
  }
}

async function list(mine: boolean, count: number, makeCall: <T>(call: Call<T>) => Promise<T>): Promise<Tournament[]> {
  const found: Tournament[] = [];
  let pageToken = "";
  do {
    const request = { mine, pageSize: count - found.length, pageToken };
    const page = await makeCall((options) => tournaments.listTournaments(request, options));
    found.push(...page.tournaments);
    pageToken = page.nextPageToken;
  } while (pageToken && found.length < count);
  return found;
}

export const listedTournaments = (count: number, signal: AbortSignal): Promise<Tournament[]> =>
  list(false, count, (call) => callWithRetry(signal, call));

export async function ownTournaments(count: number, signal: AbortSignal): Promise<Tournament[]> {
  const me = currentPlayer();
  if (!me) return [];
  return (await unlessRejected(list(true, count, (call) => callAs(me, signal, call)))) ?? [];
}
