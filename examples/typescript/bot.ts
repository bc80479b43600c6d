// This starter bot joins the game or tournament that you give it, or else plays a random opponent.
// If you stop it and start it again, it resumes its games. To write your own bot, edit choose.ts.
// To list its flags, run: npm start -- --help
//
// TICTACTOE_SERVER replaces the default server. If TICTACTOE_TOKEN is set, the bot plays the games of that player, and
// does not look for an opponent. "tictactoe tournament run" sets both variables.

import { ConnectError } from "@connectrpc/connect";
import { playCasual } from "./lib/casual.js";
import { startChooser } from "./lib/chooser.js";
import { playComputer } from "./lib/computer.js";
import { reason } from "./lib/connection.js";
import { handleInterrupts, isInterrupted } from "./lib/interrupts.js";
import { type Options, parseOptions } from "./lib/options.js";
import { printable } from "./lib/results.js";
import { signIn } from "./lib/session.js";
import { playTournament } from "./lib/tournament.js";

async function run(options: Options): Promise<void> {
  await startChooser();
  const session = await signIn(options);
  handleInterrupts();
  if (options.computer) {
    await playComputer(session, options.computer, options.games, options.rules);
    return;
  }
  if (options.isTournament) {
    await playTournament(session, options.id, options.entryCode);
  } else {
    await playCasual(session, options);
  }
  if (!isInterrupted()) {
    console.log("done: there are no more games to play");
  }
}

try {
  await run(parseOptions());
  process.exit(0);
} catch (error) {
  if (error instanceof ConnectError) {
    console.error(printable(`${reason(error) || "cannot reach the server"}: ${error.rawMessage}`));
  } else {
    console.error(error);
  }
  process.exit(1);
}
