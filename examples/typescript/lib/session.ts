// Signs in to the server, and saves the player's token.

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Connection } from "./connection.js";
import type { Options } from "./options.js";
import { replayPrefix } from "./results.js";

/** A bot that has signed in to a server. */
export type Session = {
  connection: Connection;
  playerId: string;
  /** Followed by a game's ID, this is the link or the command that replays the game. */
  replayPrefix: string;
};

export async function signIn(options: Options): Promise<Session> {
  const connection = new Connection(options.link.origin);
  const info = await connection.call((server, call) => server.getServerInfo({}, call));
  connection.useToken(options.token || (await savedToken(connection, options, info.installationId)));
  const { player } = await connection.call((server, call) => server.getPlayer({}, call));
  return {
    connection,
    playerId: player?.id ?? "",
    replayPrefix: replayPrefix(info.pageUrl, options.link, options.isLink),
  };
}

/** Returns the token that is saved in a file. If there is none, creates a player and the file. */
async function savedToken(connection: Connection, options: Options, installationId: string): Promise<string> {
  const { name, entryCode, signupCode, link } = options;
  // The file name includes the host, so that a token is sent only to the host that issued it. It includes the
  // installation ID, which identifies the server's database, because a token is valid in only one database. It includes
  // the entry code because each code needs a separate player.
  // A test has its own player, or a copy of the bot in a ladder would answer its turns.
  const purpose = options.computer === undefined ? entryCode : "-practice";
  const file = `${encodeURIComponent(`${name}${purpose}-${link.hostname}-${installationId}`)}.token`;
  if (!existsSync(file)) {
    const request = { name, signupCode, retrySecret: randomUUID() }; // The secret makes the call safe to retry.
    const { token } = await connection.call((server, call) => server.createPlayer(request, call));
    writeFileSync(file, token, { mode: 0o600 });
  }
  return readFileSync(file, "utf8").trim();
}
