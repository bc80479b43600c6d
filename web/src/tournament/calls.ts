// Keeps up with a tournament and its games.

import { type CallOptions, createClient } from "@connectrpc/connect";
import { type Me, own } from "../api/keyring";
import { callAs } from "../api/players";
import { reasonOf } from "../api/refusals";
import { ask, type Call, sleep, transport } from "../api/server";
import { heartbeat, interruptible, mayWait, pollMs, silenceMs } from "../api/tabs";
import { isOver } from "../game/rules";
import { type Tournament, type TournamentGame, Tournaments } from "../gen/tictactoe/v1/tournament_pb";
import { hasEnded } from "./words";

export const tournaments = createClient(Tournaments, transport);

/** Reports a tournament as it changes, until it is over. An entrant who follows it is seen to be there. */
export async function followTournament(
  tournamentId: string,
  me: Me | undefined,
  signal: AbortSignal,
  report: (t: Tournament) => void,
): Promise<void> {
  let ended = false;

  async function stream(attempt: AbortController, { headers }: CallOptions, connected: () => void): Promise<void> {
    const expectNews = () => setTimeout(() => attempt.abort(), silenceMs);
    let silence = expectNews();
    const options = { signal: attempt.signal, headers };
    for await (const { event } of tournaments.watchTournament({ tournamentId, heartbeat }, options)) {
      clearTimeout(silence);
      connected();
      if (event.case === "tournament") {
        ended = hasEnded(event.value);
        report(event.value);
      }
      if (!mayWait()) return;
      silence = expectNews();
    }
  }

  const call: Call<unknown> = (options, connected) => interruptible(signal, (at) => stream(at, options, connected));
  while (!ended) {
    await (me ? callAs(me, signal, call) : ask(signal, call));
    if (!mayWait()) await sleep(pollMs);
  }
}

export async function liveGames(
  tournamentId: string,
  playerId: string,
  pageSize: number,
  signal: AbortSignal,
): Promise<TournamentGame[]> {
  const request = { tournamentId, playerId, pageSize, unfinished: true };
  return (await ask(signal, (options) => tournaments.listTournamentGames(request, options))).games;
}

/** Keeps the games of a tournament or of one entrant. It fetches again only the pages that can still change. */
export class GameList {
  /** The most games that are fetched. */
  static readonly limit = 3000;

  games: TournamentGame[] = [];
  /** Says that there are more than the limit. */
  cut = false;
  private readonly settled = new Map<string, { games: TournamentGame[]; nextPageToken: string }>();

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
        this.settled.get(pageToken) ??
        (await ask(signal, (options) => tournaments.listTournamentGames(request, options)));
      if (page.nextPageToken && page.games.every(({ game }) => game && isOver(game))) this.settled.set(pageToken, page);
      games.push(...page.games);
      pageToken = page.nextPageToken;
    } while (pageToken && games.length < GameList.limit);
    this.games = games;
    this.cut = pageToken !== "";
  }
}

async function list(mine: boolean, count: number, make: <T>(call: Call<T>) => Promise<T>): Promise<Tournament[]> {
  const found: Tournament[] = [];
  let pageToken = "";
  do {
    const request = { mine, pageSize: count - found.length, pageToken };
    const page = await make((options) => tournaments.listTournaments(request, options));
    found.push(...page.tournaments);
    pageToken = page.nextPageToken;
  } while (pageToken && found.length < count);
  return found;
}

export const listedTournaments = (count: number, signal: AbortSignal): Promise<Tournament[]> =>
  list(false, count, (call) => ask(signal, call));

export async function ownTournaments(count: number, signal: AbortSignal): Promise<Tournament[]> {
  const me = own();
  if (!me) return [];
  return list(true, count, (call) => callAs(me, signal, call)).catch((error) => {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    return [];
  });
}
