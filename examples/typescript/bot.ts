// This starter bot joins the game or tournament that you give it, or else plays a random opponent.
// If you stop it and start it again, it resumes its games. To list its flags, run: npm start -- --help
//
// TICTACTOE_SERVER replaces the default server. If TICTACTOE_TOKEN is set, the bot plays the games of that player, and
// does not look for an opponent. "tictactoe tournament run" sets both variables.

import { randomInt, randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { durationFromMs, durationMs } from "@bufbuild/protobuf/wkt";
import { type Client, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import {
  ErrorReason,
  type Game,
  GameStatus,
  ListGamesRequest_Filter,
  Mark,
  TicTacToe,
} from "./gen/tictactoe/v1/tictactoe_pb.js";
import { Tournaments } from "./gen/tictactoe/v1/tournament_pb.js";

type Cell = { row: number; col: number };
type Server = Client<typeof TicTacToe> & Client<typeof Tournaments>;

/**
 * Returns the cell to play. Change this function to write your own bot.
 * The side to move is game.turn. While this function runs, turns in other games wait and their clocks keep running.
 */
function choose(game: Game, _msLeft: number): Cell {
  const legal: Cell[] = [];
  for (let row = 0; row < game.rows.length; row++) {
    for (let col = 0; col < game.rows[row].length; col++) {
      const forbidden = game.forbiddenCells.some((cell) => cell.row === row && cell.col === col); // Only in renju.
      if (game.rows[row][col] === "." && !forbidden) {
        legal.push({ row, col });
      }
    }
  }
  return legal[randomInt(legal.length)];
}

const usage = `Usage: npm start -- [flags] [HOST:PORT, or an invitation or link]
  --name NAME             the player name
  --signup-code CODE      the signup code of a private server
  --tournament LINK       the link of a tournament to join, or your personal link
  --code CODE             your entry code, if the tournament has a roster
  --size N                the board size (default 3)
  --win K                 marks in a row needed to win (default: the board size)
  --move-timeout SECONDS  the time limit for each move
  --clock SECONDS         each side's total time
  --increment SECONDS     the time added to the clock after each move
  --strict                an illegal move loses the game`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    name: { type: "string", default: "TypeScript bot" },
    "signup-code": { type: "string" },
    tournament: { type: "string" },
    code: { type: "string", default: "" },
    size: { type: "string" },
    win: { type: "string" },
    "move-timeout": { type: "string" },
    clock: { type: "string" },
    increment: { type: "string" },
    strict: { type: "boolean" },
    help: { type: "boolean" },
  },
});

/**
 * How long to wait for a response, or for the next message on the Play stream. An idle stream sends a heartbeat every
 * 10 seconds, so this is long enough for two heartbeats.
 */
const timeoutMs = 21_000;
const defaultServer = process.env.TICTACTOE_SERVER || "localhost:50051";
const givenToken = process.env.TICTACTOE_TOKEN?.trim();
const headers = new Headers();
/** Whether the server has ever answered. Until then, calls are not retried, because the address might be wrong. */
let reached = false;

/** Parses an invitation: HOST:PORT, HOST:PORT/ID, a link, or just an ID. */
function parseInvitation(invitation: string): URL {
  // The user might have pasted a whole "tictactoe join" command.
  const pasted = invitation.replace(/^tictactoe join | --.*/g, "");
  const text = pasted.replace(/^[<(\s]+|[>).\s]+$/g, "");
  const address = /[:/]/.test(text) ? text : `${defaultServer}/${text}`;
  return new URL(address.includes("://") ? address : `http://${address}`);
}

/** Returns the ID of the game or tournament in a link, or "". */
function idIn(link: URL): string {
  return link.pathname.replace(/\/+$/, "").split("/").at(-1) ?? "";
}

function fail(message: unknown): never {
  console.error(message);
  process.exit(1);
}

/** Returns the reason why the server rejected a call, such as "GAME_OVER", or "" if it gave no reason. */
function reason(error: ConnectError): string {
  return error.metadata.get("error-reason") ?? "";
}

/** Retries a call until the server answers. Each attempt uses a new connection, in case the old one is dead. */
async function retry<T>(link: URL, call: (server: Server) => Promise<T>): Promise<T> {
  while (true) {
    const sessionManager = new Http2SessionManager(link.origin);
    try {
      const transport = createGrpcTransport({ baseUrl: link.origin, sessionManager });
      return await call({ ...createClient(TicTacToe, transport), ...createClient(Tournaments, transport) });
    } catch (error) {
      if (!(error instanceof ConnectError) || !["", "TRY_AGAIN", "RATE_LIMITED"].includes(reason(error)) || !reached) {
        throw error;
      }
      // A timeout is normal during a long wait for an opponent, so do not report it.
      if (error.code !== Code.DeadlineExceeded) {
        console.error("retrying:", error.rawMessage);
        await sleep(500);
      }
    } finally {
      sessionManager.abort();
    }
  }
}

/** Loads the token from the environment, or else from a file. If there is none, creates a player and the file. */
async function signIn(link: URL): Promise<void> {
  const info = await retry(link, (server) => server.getServerInfo({}, { timeoutMs }));
  reached = true;
  if (givenToken) {
    headers.set("authorization", `Bearer ${givenToken}`);
    return;
  }
  // The file name includes the host, so that a token is sent only to the host that issued it. It includes the
  // installation ID, which identifies the server's database, because a token is valid in only one database. It includes
  // the entry code because each code needs a separate player.
  const file = `${encodeURIComponent(`${flags.name}${flags.code}-${link.hostname}-${info.installationId}`)}.token`;
  if (!existsSync(file)) {
    // The retry secret makes the call safe to retry.
    const request = { name: flags.name, signupCode: flags["signup-code"], retrySecret: randomUUID() };
    const { token } = await retry(link, (server) => server.createPlayer(request, { timeoutMs }));
    writeFileSync(file, token, { mode: 0o600 });
  }
  headers.set("authorization", `Bearer ${readFileSync(file, "utf8").trim()}`);
}

/** Returns the rules that the flags specify. The server uses its defaults for the rest. */
function rulesFromFlags() {
  function number(name: "size" | "win" | "move-timeout" | "clock" | "increment"): number | undefined {
    if (flags[name] !== undefined && !/^\d+(\.\d+)?$/.test(flags[name])) {
      throw new Error(`--${name} must be a number, not ${flags[name]}`);
    }
    return flags[name] === undefined ? undefined : Number(flags[name]);
  }
  const time = (seconds?: number) => (seconds === undefined ? undefined : durationFromMs(1000 * seconds));
  const clock = { initial: time(number("clock")), increment: time(number("increment")) };
  return {
    size: number("size"),
    winLength: number("win"),
    moveTimeout: time(number("move-timeout")),
    clock: clock.initial || clock.increment ? clock : undefined,
    strict: flags.strict,
  };
}

/** Exits with an error if the player no longer takes part in the tournament. */
async function checkEntry(link: URL): Promise<void> {
  const { player } = await retry(link, (server) => server.getPlayer({}, { headers, timeoutMs }));
  const request = { tournamentId: idIn(link) };
  const { tournament } = await retry(link, (server) => server.getTournament(request, { headers, timeoutMs }));
  const standing = tournament?.standings.find((standing) => standing.player?.id === player?.id);
  if (!standing) {
    fail("you are not an entrant: you left or were removed, or your entry code was used elsewhere");
  } else if (standing.removed) {
    fail("the organizer has removed you from this tournament");
  } else if (standing.withdrawn) {
    fail("you have left this tournament, and leaving is permanent");
  }
}

/** Joins the given tournament or game. If there is none, finds a random opponent, unless there is a game to resume. */
async function takeSeat(link: URL): Promise<void> {
  const id = idIn(link);
  if (flags.tournament) {
    const request = { tournamentId: id, entryCode: flags.code };
    await retry(link, (server) => server.joinTournament(request, { headers, timeoutMs }));
    await checkEntry(link);
    return;
  }
  if (id) {
    await retry(link, (server) => server.joinGame({ gameId: id }, { headers, timeoutMs }));
    return;
  }
  if (givenToken) {
    return; // The program that supplied the token also arranges the games.
  }
  const filter = ListGamesRequest_Filter.MINE_UNFINISHED;
  const { games } = await retry(link, (server) => server.listGames({ filter }, { headers, timeoutMs }));
  if (games.length === 0) {
    const request = { rules: rulesFromFlags(), requestId: randomUUID() }; // The ID makes the call safe to retry.
    console.log("waiting for an opponent");
    await retry(link, (server) => server.findMatch(request, { headers, timeoutMs }));
  }
}

/** Answers every turn until there are no more games. After a reconnection, the server resends all unanswered turns. */
async function play(server: Server): Promise<void> {
  const moves = new PassThrough({ objectMode: true });
  const controller = new AbortController();
  const watchdog = setTimeout(() => controller.abort("the server stopped responding"), timeoutMs);
  try {
    for await (const { event } of server.play(moves, { headers, signal: controller.signal })) {
      if (event.case === "turn" && event.value.game && event.value.timeLeft) {
        const { game, timeLeft, moveNumber } = event.value;
        const { row, col } = choose(game, durationMs(timeLeft));
        moves.write({ action: { case: "move", value: { gameId: game.id, row, col, moveNumber } } });
      } else if (event.case === "outcome" && event.value.game) {
        const { game, mark } = event.value;
        console.log(`game ${game.id} is over: played as ${Mark[mark]}, result ${GameStatus[game.status]}`);
      } else if (event.case === "refusal") {
        // These two reasons only mean that the move is no longer needed. Others mean a bug in choose.
        if (![ErrorReason.GAME_OVER, ErrorReason.STALE_MOVE].includes(event.value.reason)) {
          const message = `a move in game ${event.value.move?.gameId} was rejected: ${event.value.message}`;
          if (!flags.tournament && !givenToken) {
            throw new Error(message);
          }
          console.error(message); // In a tournament, a bug should lose only one game.
        }
      } else if (event.case === "idle") {
        return;
      }
      watchdog.refresh();
    }
    throw new ConnectError("the stream ended unexpectedly", Code.Unavailable);
  } finally {
    clearTimeout(watchdog);
    moves.end();
    controller.abort();
  }
}

try {
  if (flags.help) {
    console.log(usage);
  } else if (flags.tournament && positionals.length > 0) {
    console.error("--tournament takes a link or HOST:PORT/ID; do not also give a server address");
    process.exit(2);
  } else {
    const link = parseInvitation(flags.tournament ?? positionals.join("/"));
    flags.code ||= link.hash.split("#code=")[1] ?? ""; // A personal link contains the code.
    await signIn(link);
    await takeSeat(link);
    console.log("playing until there are no more games");
    await retry(link, play);
    if (flags.tournament) {
      await checkEntry(link);
    }
    console.log("done: there are no more games to play");
  }
} catch (error) {
  fail(error instanceof ConnectError ? `${reason(error) || "cannot reach the server"}: ${error.rawMessage}` : error);
}
