// This bot joins the game or tournament that it is invited to, or else plays the next comer.
// Stop it at any moment and start it again, and it goes on. For its flags: npm start -- --help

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
 * Returns the cell to play. This is the function to change.
 * The side to move is game.turn. Turns in other games wait meanwhile, and their time runs.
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
  --tournament LINK       the link of a tournament to join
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

/** This is the timeout of every call. A live stream has a heartbeat every ten seconds, so it allows for two. */
const timeoutMs = 21_000;
const headers = new Headers();
/** The first call is not repeated, as the address may be wrong. */
let reached = false;

/** Reads HOST:PORT, HOST:PORT/ID, a link, or an ID alone. */
function locate(invitation: string): URL {
  const pasted = invitation.replace(/^tictactoe join | --.*/g, ""); // It may be a whole command.
  const text = pasted.replace(/^[<(\s]+|[>).\s]+$/g, "");
  const address = /[:/]/.test(text) ? text : `localhost:50051/${text}`;
  return new URL(address.includes("://") ? address : `http://${address}`);
}

/** Returns the server's reason for refusing a call, such as "GAME_OVER", or "" if it gave none. */
function reason(error: ConnectError): string {
  return error.metadata.get("error-reason") ?? "";
}

/** Repeats a call until the server answers, each time on a new connection, as the last may be dead. */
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
      // A call that runs out of time may only be a long wait for an opponent.
      if (error.code !== Code.DeadlineExceeded) {
        console.error("retrying:", error.rawMessage);
        await sleep(500);
      }
    } finally {
      sessionManager.abort();
    }
  }
}

/** Becomes the player whose token is in a file, which is made the first time. */
async function signIn(link: URL): Promise<void> {
  const info = await retry(link, (server) => server.getServerInfo({}, { timeoutMs }));
  reached = true;
  // A token goes only to the host that gave it, and is good only for that host's data.
  // Each entry code needs a player of its own.
  const file = `${encodeURIComponent(`${flags.name}${flags.code}-${link.hostname}-${info.installationId}`)}.token`;
  if (!existsSync(file)) {
    const request = { name: flags.name, signupCode: flags["signup-code"] };
    const { token } = await retry(link, (server) => server.createPlayer(request, { timeoutMs }));
    writeFileSync(file, token, { mode: 0o600 });
  }
  headers.set("authorization", `Bearer ${readFileSync(file, "utf8").trim()}`);
}

/** Returns the rules that the flags ask for. Those that are not given are left to the server. */
function wantedRules() {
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

/** Joins a tournament or a game, or else finds an opponent unless an earlier run has left a game unfinished. */
async function takeSeat(link: URL): Promise<void> {
  const id = link.pathname.replace(/\/+$/, "").split("/").at(-1);
  if (flags.tournament) {
    const request = { tournamentId: id, entryCode: flags.code };
    await retry(link, (server) => server.joinTournament(request, { headers, timeoutMs }));
    return;
  }
  if (id) {
    await retry(link, (server) => server.joinGame({ gameId: id }, { headers, timeoutMs }));
    return;
  }
  const filter = ListGamesRequest_Filter.MINE_UNFINISHED;
  const { games } = await retry(link, (server) => server.listGames({ filter }, { headers, timeoutMs }));
  if (games.length === 0) {
    const request = { rules: wantedRules(), requestId: randomUUID() }; // The id makes the call safe to repeat.
    console.log("waiting for an opponent");
    await retry(link, (server) => server.findMatch(request, { headers, timeoutMs }));
  }
}

/** Answers every turn until no game is left. After a break the server sends the open turns again. */
async function play(server: Server): Promise<void> {
  const moves = new PassThrough({ objectMode: true });
  const line = new AbortController();
  const silence = setTimeout(() => line.abort("the server stopped responding"), timeoutMs);
  try {
    for await (const { event } of server.play(moves, { headers, signal: line.signal })) {
      if (event.case === "turn" && event.value.game && event.value.timeLeft) {
        const { game, timeLeft, moveNumber } = event.value;
        const { row, col } = choose(game, durationMs(timeLeft));
        moves.write({ action: { case: "move", value: { gameId: game.id, row, col, moveNumber } } });
      } else if (event.case === "outcome" && event.value.game) {
        const { game, mark } = event.value;
        console.log(`game ${game.id} is over: played as ${Mark[mark]}, result ${GameStatus[game.status]}`);
      } else if (event.case === "refusal") {
        // These two reasons mean only that the game has moved on. Any other is a mistake in choose.
        if (![ErrorReason.GAME_OVER, ErrorReason.STALE_MOVE].includes(event.value.reason)) {
          const mistake = `a move in game ${event.value.move?.gameId} was rejected: ${event.value.message}`;
          if (!flags.tournament) {
            throw new Error(mistake);
          }
          console.error(mistake); // In a tournament it should cost only that game.
        }
      } else if (event.case === "idle") {
        return;
      }
      silence.refresh();
    }
    throw new ConnectError("the stream ended unexpectedly", Code.Unavailable);
  } finally {
    clearTimeout(silence);
    moves.end();
    line.abort();
  }
}

try {
  if (flags.help) {
    console.log(usage);
  } else if (flags.tournament && positionals.length > 0) {
    console.error("--tournament takes a link or HOST:PORT/ID; do not also give a server address");
    process.exit(2);
  } else {
    const link = locate(flags.tournament ?? positionals.join("/"));
    await signIn(link);
    await takeSeat(link);
    console.log("playing until there are no more games");
    await retry(link, play);
    console.log("done: all games are over, or another player is using your entry code");
  }
} catch (error) {
  console.error(
    error instanceof ConnectError ? `${reason(error) || "cannot reach the server"}: ${error.rawMessage}` : error,
  );
  process.exit(1);
}
