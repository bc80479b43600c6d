// A bot that joins the game it is given, or else plays the next comer: npm start [HOST:PORT [GAME_ID]]

import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { type Game, GameStatus, Mark, TicTacToe } from "./gen/tictactoe/v1/tictactoe_pb.js";

/** Returns the cell to play. This is the function to change. */
function choose(game: Game): { row: number; col: number } {
  const empty = game.rows.flatMap((marks, row) =>
    [...marks].flatMap((mark, col) => (mark === "." ? { row, col } : [])),
  );
  return empty[randomInt(empty.length)];
}

const reason = (error: unknown): string | null => ConnectError.from(error).metadata.get("error-reason");

/** Repeats a call for as long as the server is away or asks us to slow down. */
async function persist<T>(call: () => Promise<T>): Promise<T> {
  // Connect reports a broken connection under any of these codes, and with no reason.
  const broken = [Code.Unavailable, Code.Aborted, Code.Canceled, Code.Internal];
  for (; ; await sleep(1000)) {
    try {
      return await call();
    } catch (error) {
      const passing = reason(error) ?? (error instanceof ConnectError && broken.includes(error.code) && "TRY_AGAIN");
      if (passing !== "TRY_AGAIN" && passing !== "RATE_LIMITED") throw error;
      console.error("trying again:", ConnectError.from(error).rawMessage);
    }
  }
}

process.on("uncaughtException", (error) => {
  console.error(reason(error) ? `${reason(error)}: ${ConnectError.from(error).rawMessage}` : error);
  process.exit(1);
});

const [address = "localhost:50051", wanted] = process.argv.slice(2);
const server = createClient(TicTacToe, createGrpcTransport({ baseUrl: `http://${address}`, pingIntervalMs: 10_000 }));
const { token } = await persist(() => server.createPlayer({ name: "TypeScript bot" }));
const auth = { headers: { authorization: `Bearer ${token}` } };
const requestId = randomUUID();
if (!wanted) console.log("waiting for an opponent");
const seat = await persist<{ game?: Game; mark: Mark }>(() =>
  wanted ? server.joinGame({ gameId: wanted }, auth) : server.findMatch({ requestId }, auth),
);
const gameId = seat.game?.id;
console.log("playing", Mark[seat.mark], "in", gameId);

async function answer(game: Game): Promise<void> {
  const move = { gameId, ...choose(game), moveNumber: (game.moveCount ?? 0) + 1 };
  try {
    await persist(() => server.move(move, auth)); // The number makes it safe to repeat.
  } catch (error) {
    if (reason(error) !== "GAME_OVER" && reason(error) !== "STALE_MOVE") throw error; // The stream will tell.
  }
}

let afterVersion: number | undefined;
await persist(async () => {
  for await (const { event } of server.watch({ gameId, afterVersion, heartbeat: { seconds: 20n } })) {
    if (event.case !== "game") continue;
    console.log(`${event.value.version}`, ...event.value.rows, GameStatus[event.value.status]);
    if (event.value.turn === seat.mark) await answer(event.value);
    afterVersion = event.value.version; // A broken stream resumes here.
  }
});
