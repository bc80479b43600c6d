// After the first Ctrl-C, the bot takes no new games, but finishes its current ones. The second one ends the program.

import { once } from "node:events";

const controller = new AbortController();

/** Resolves at the first Ctrl-C. */
export const interruption = once(controller.signal, "abort");

export function isInterrupted(): boolean {
  return controller.signal.aborted;
}

export function handleInterrupts(): void {
  // npm can forward Ctrl-C to the bot, which also gets it from the terminal. One key press must not count twice.
  const duplicateMs = process.env.npm_lifecycle_event ? 1000 : 0;
  let firstAt = 0;
  process.on("SIGINT", () => {
    if (!isInterrupted()) {
      firstAt = performance.now();
      console.log("Taking no new games. Press Ctrl-C again to stop at once.");
      controller.abort();
    } else if (performance.now() - firstAt >= duplicateMs) {
      process.exit(130);
    }
  });
}
