// API calls that watch and list tournaments and their games.

import { createClient } from "@connectrpc/connect";
import { currentPlayer, type SavedPlayer } from "../api/keyring";
import { callAs, unlessRejected } from "../api/players";
import { pollQuietly } from "../api/poll";
import { binaryTransport, type Call, callInBackground, callWithRetry, transport } from "../api/server";
import { heartbeat } from "../api/stream";
import { keepWatching } from "../api/watch";
import type { Game, GameStatus } from "../gen/tictactoe/v1/tictactoe_pb";
import {
  type Pairing,
  type Tournament,
  Tournaments,
  type WatchTournamentResponse,
} from "../gen/tictactoe/v1/tournament_pb";
import { observable } from "../lib/observable";
import { hasEnded } from "./state";

export const tournaments = createClient(Tournaments, transport);
const binaryTournaments = createClient(Tournaments, binaryTransport);

/** How often a tournament is fetched again after it has ended, to show rulings and drop the names of deleted players. */
const endedPollMs = 10_000;

/** The tournament in the latest response to a ruling that was made in this tab. */
const lastRuled = observable<Tournament | undefined>(undefined);

/** Passes each change to `report`. Until the tournament ends, the player with `playerId` is shown as present. */
export async function followTournament(
  tournamentId: string,
  playerId: string | undefined,
  signal: AbortSignal,
  report: (t: Tournament) => void,
): Promise<void> {
  let followedId: string | undefined; // The ID in the URL can be in another format.
  // The stream delivers rulings only until the tournament ends.
  lastRuled.subscribe(signal, () => {
    const t = lastRuled.get();
    if (t && hasEnded(t) && t.id === followedId) report(t);
  });
  await keepWatching<WatchTournamentResponse>(signal, {
    playerId,
    hasLargeMessages: true,
    open: (options) => binaryTournaments.watchTournament({ tournamentId, heartbeat }, options),
    heartbeatOf: ({ event }) => (event.case === "heartbeat" ? event.value : undefined),
    onMessage({ event }) {
      if (event.case !== "tournament") return true;
      followedId = event.value.id;
      report(event.value);
      return !hasEnded(event.value);
    },
  });
  await pollQuietly(signal, { intervalMs: endedPollMs, timeoutMs: endedPollMs }, async (options) => {
    const ruledBefore = lastRuled.get();
    const { tournament } = await tournaments.getTournament({ tournamentId }, options);
    // If a ruling was made during the call, this response might be older than the ruling's.
    if (tournament && lastRuled.get() === ruledBefore) report(tournament);
  });
}

/** Records a ruling, and passes the new state to `followTournament`. */
export async function setResult(
  organizer: SavedPlayer,
  request: { tournamentId: string; gameId: string; result: GameStatus },
  signal: AbortSignal,
): Promise<void> {
  const { tournament } = await callAs(organizer, signal, (options) => tournaments.setResult(request, options));
  lastRuled.set(tournament);
}

export async function liveGames(
  tournamentId: string,
  playerId: string,
  pageSize: number,
  signal: AbortSignal,
): Promise<Game[]> {
  const request = { tournamentId, playerId, pageSize, unfinished: true };
  const { games } = await callWithRetry(signal, (options) => tournaments.listTournamentGames(request, options));
  return games.flatMap(({ game }) => game ?? []);
}

/** Returns one page of the games between two entrants. */
export const gamesBetween = (
  request: { tournamentId: string; playerId: string; opponentId: string; pageSize: number; pageToken: string },
  signal: AbortSignal,
) => callWithRetry(signal, (options) => tournaments.listTournamentGames(request, options));

/** Returns all pairings of an entrant, or of the whole tournament if `playerId` is empty. */
export async function listPairings(tournamentId: string, playerId: string, signal: AbortSignal): Promise<Pairing[]> {
  const pairings: Pairing[] = [];
  let pageToken = "";
  do {
    const request = { tournamentId, playerId, pageToken };
    const page = await callInBackground(signal, (options) => tournaments.listTournamentPairings(request, options));
    pairings.push(...page.pairings);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return pairings;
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
