// Plays outside a tournament, against the player who sent an invitation or against a random opponent.

import { randomUUID } from "node:crypto";
import { unfinishedGames } from "./games.js";
import { interruption } from "./interrupts.js";
import type { Options } from "./options.js";
import { play } from "./play.js";
import type { Session } from "./session.js";

/**
 * Joins the given game. If there is none, it waits for a random opponent, unless an earlier run left a game unfinished
 * or the token came from the environment. It then plays all of the player's games.
 */
export async function playCasual(session: Session, { id, token, rules }: Options): Promise<void> {
  if (id) {
    await session.connection.call((server, call) => server.joinGame({ gameId: id }, call));
  } else if (!token && (await unfinishedGames(session)).length === 0) {
    await findMatch(session, rules);
  }
  await play(session);
}

/** Waits for a random opponent, or for Ctrl-C. */
async function findMatch({ connection }: Session, rules: Options["rules"]): Promise<void> {
  const requestId = randomUUID(); // The ID makes the call safe to retry, and lets it be canceled.
  console.log("waiting for an opponent");
  const matching = connection.call((server, call) => server.findMatch({ rules, requestId }, call));
  const matched = await Promise.race([matching, interruption.then(() => undefined)]);
  if (!matched) {
    // If an opponent has just been found, that game is in progress, and the bot finishes it.
    await connection.call((server, call) => server.cancelFindMatch({ requestId }, call));
  }
}
