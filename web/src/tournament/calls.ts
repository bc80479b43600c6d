// API calls that watch and list tournaments and their games.

import { type CallOptions, createClient } from "@connectrpc/connect";
import { reasonOf } from "../api/errors";
import { currentPlayer, type SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import { type Call, callWithRetry, sleep, transport } from "../api/server";
import { canHoldConnection, heartbeat, interruptible, pollMs, streamTimeoutMs } from "../api/tabs";
import { isOver } from "../game/rules";
import { type Tournament, type TournamentGame, Tournaments } from "../gen/tictactoe/v1/tournament_pb";
import { hasEnded } from "./words";

export const tournaments = createClient(Tournaments, transport);

/** Passes each change to `report` until the tournament ends. If `me` is an entrant, they are shown as present. */
export async function followTournament(
  tournamentId: string,
  me: SavedPlayer | undefined,
  signal: AbortSignal,
  report: (t: Tournament) => void,
): Promise<void> {
  let ended = false;

  async function stream(attempt: AbortController, { headers }: CallOptions, connected: () => void): Promise<void> {
    const startTimeout = () => setTimeout(() => attempt.abort(), streamTimeoutMs);
    let timeout = startTimeout();
    const options = { signal: attempt.signal, headers };
    for await (const { event } of tournaments.watchTournament({ tournamentId, heartbeat }, options)) {
      clearTimeout(timeout);
      connected();
      if (event.case === "tournament") {
        ended = hasEnded(event.value);
        report(event.value);
      }
      if (!canHoldConnection()) return;
      timeout = startTimeout();
    }
  }

  const call: Call<unknown> = (options, connected) =>
    interruptible(signal, (attempt) => stream(attempt, options, connected));
  while (!ended) {
    await (me ? callAs(me, signal, call) : callWithRetry(signal, call));
    if (!canHoldConnection()) await sleep(pollMs);
  }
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
  return list(true, count, (call) => callAs(me, signal, call)).catch((error) => {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    return [];
  });
}
