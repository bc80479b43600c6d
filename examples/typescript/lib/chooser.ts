// Runs choose in a separate thread, so that the bot responds to Ctrl-C and to the server during a long search.

import { once } from "node:events";
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb.js";
import { type Cell, legalCells } from "./board.js";

/** A legal move, or a description of how choose failed. */
export type Choice = { move: Cell } | { failure: string };

let thread: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Starts the thread and loads choose.ts. It throws an error if that file cannot be loaded. */
export async function startChooser(): Promise<Worker> {
  const worker = new Worker(new URL("./worker.mjs", import.meta.url));
  await nextMessage(worker);
  worker.on("error", (error) => console.error("the thread that runs choose has crashed:", error));
  worker.on("exit", () => {
    thread = undefined;
  });
  thread = worker;
  return worker;
}

/** Calls choose after any earlier turns, unless the move is no longer needed by then. */
export function chooseInOrder(game: Game, deadline: number, isNeeded: () => boolean): Promise<Choice | undefined> {
  const choice = queue.then(() => (isNeeded() ? chooseLegalMove(game, deadline) : undefined));
  queue = choice;
  return choice;
}

async function chooseLegalMove(game: Game, deadline: number): Promise<Choice> {
  try {
    const worker = thread ?? (await startChooser());
    worker.postMessage({ game, deadline });
    const { move, failure } = (await nextMessage(worker)) as { move?: Partial<Cell>; failure?: string };
    const legal = legalCells(game).find((cell) => cell.row === move?.row && cell.col === move?.col);
    return legal ? { move: legal } : { failure: failure ?? `${inspect(move)} is not a legal move` };
  } catch (error) {
    thread = undefined;
    return { failure: String(error) };
  }
}

/** Returns the thread's next message. It throws an error if the thread crashes or exits first. */
async function nextMessage(worker: Worker): Promise<unknown> {
  const listening = new AbortController();
  const { signal } = listening;
  const exit = once(worker, "exit", { signal }).then(([status]) => {
    throw new Error(`choose.ts exited with status ${status}`);
  });
  try {
    const [message] = await Promise.race([once(worker, "message", { signal }), exit]);
    return message;
  } finally {
    listening.abort();
  }
}
