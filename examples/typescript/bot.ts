// This bot joins the game it is given, or else plays the next player who asks for a match.
//
// Usage: npm start [HOST:PORT [GAME_ID]]

import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type CallOptions, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { type Game, GameStatus, Mark, TicTacToe } from "./gen/tictactoe/v1/tictactoe_pb.js";

type Cell = { row: number; col: number };
type Seat = { game?: Game; mark: Mark };

/** Returns the cell to play. This is the function to change. */
function choose(game: Game): Cell {
  const empty: Cell[] = [];
  for (let row = 0; row < game.rows.length; row++) {
    for (let col = 0; col < game.rows[row].length; col++) {
      if (game.rows[row][col] === ".") {
        empty.push({ row, col });
      }
    }
  }
  return empty[randomInt(empty.length)];
}

/** Returns the server's reason for refusing a call, such as "GAME_OVER", or null if it gave none. */
function reason(error: unknown): string | null {
  return ConnectError.from(error).metadata.get("error-reason");
}

/** Reports whether a call that failed may succeed if it is repeated. */
function isTemporary(error: unknown): boolean {
  if (reason(error) !== null) {
    return reason(error) === "TRY_AGAIN" || reason(error) === "RATE_LIMITED";
  }
  // Connect reports a broken connection under any of these codes, and with no reason.
  const brokenConnection = [Code.Unavailable, Code.Aborted, Code.Canceled, Code.Internal];
  return error instanceof ConnectError && brokenConnection.includes(error.code);
}

/** Repeats a call for as long as the server is unavailable or asks us to slow down. */
async function retry<T>(call: () => Promise<T>): Promise<T> {
  while (true) {
    try {
      return await call();
    } catch (error) {
      if (!isTemporary(error)) {
        throw error;
      }
      console.error("trying again:", ConnectError.from(error).rawMessage);
      await sleep(1000);
    }
  }
}

const [address = "localhost:50051", gameToJoin] = process.argv.slice(2);
const transport = createGrpcTransport({ baseUrl: `http://${address}`, pingIntervalMs: 10_000 });
const server = createClient(TicTacToe, transport);

/** Joins the game named on the command line, or else waits for an opponent. */
async function takeSeat(auth: CallOptions): Promise<Seat> {
  if (gameToJoin) {
    return retry(() => server.joinGame({ gameId: gameToJoin }, auth));
  }
  console.log("waiting for an opponent");
  const requestId = randomUUID(); // The id makes the call safe to repeat.
  return retry(() => server.findMatch({ requestId }, auth));
}

/** Makes the next move in a game. */
async function move(game: Game, auth: CallOptions): Promise<void> {
  const { row, col } = choose(game);
  const moveNumber = (game.moveCount ?? 0) + 1; // The move number makes the call safe to repeat.
  try {
    await retry(() => server.move({ gameId: game.id, row, col, moveNumber }, auth));
  } catch (error) {
    // These two reasons mean that the game has changed, and the stream will show how.
    if (reason(error) !== "GAME_OVER" && reason(error) !== "STALE_MOVE") {
      throw error;
    }
  }
}

/** Watches a game until it ends, and moves whenever it is the seat's turn. */
async function play(seat: Seat, auth: CallOptions): Promise<void> {
  let afterVersion: number | undefined;
  await retry(async () => {
    const stream = server.watch({ gameId: seat.game?.id, afterVersion, heartbeat: { seconds: 20n } });
    for await (const { event } of stream) {
      if (event.case !== "game") {
        continue;
      }
      const game = event.value;
      console.log(String(game.version), ...game.rows, GameStatus[game.status]);
      if (game.turn === seat.mark) {
        await move(game, auth);
      }
      afterVersion = game.version; // A broken stream resumes after this version.
    }
  });
}

try {
  const { token } = await retry(() => server.createPlayer({ name: "TypeScript bot" }));
  const auth = { headers: { authorization: `Bearer ${token}` } };
  const seat = await takeSeat(auth);
  console.log("playing", Mark[seat.mark], "in", seat.game?.id);
  await play(seat, auth);
} catch (error) {
  if (reason(error)) {
    console.error(`${reason(error)}: ${ConnectError.from(error).rawMessage}`);
  } else {
    console.error(error);
  }
  process.exit(1);
}
