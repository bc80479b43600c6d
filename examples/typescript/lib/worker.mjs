// The thread that runs choose. This file is JavaScript, because a new thread cannot load TypeScript until it has
// registered tsx.

import { inspect } from "node:util";
import { parentPort } from "node:worker_threads";
import { register } from "tsx/esm/api";

register();
const { choose } = await import("../choose.ts");

parentPort.on("message", async ({ game, deadline }) => {
  try {
    parentPort.postMessage({ move: await choose(game, deadline - Date.now()) });
  } catch (error) {
    parentPort.postMessage({ failure: inspect(error) });
  }
});
parentPort.postMessage("ready");
