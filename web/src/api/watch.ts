// Keeps a stream open for as long as a screen needs it.

import type { CallOptions } from "@connectrpc/connect";
import { sleep } from "../lib/async";
import { type Trouble, troubleReporter } from "./connection";
import { reasonOf } from "./errors";
import { type SavedPlayer, usablePlayers } from "./keyring";
import { handleRejectedToken } from "./players";
import { headersFor, installationId } from "./server";
import { serverClock } from "./serverClock";
import { type StreamOptions, StreamReader } from "./stream";
import { canHoldConnection } from "./tabs";

/** The delay before a stream that has ended is opened again. */
const reopenMs = 1000;

interface Watch<Message> extends Pick<StreamOptions<Message>, "heartbeatOf" | "hasLargeMessages"> {
  /** The player whom the server shows as present. If their token is rejected, the stream continues without one. */
  playerId?: string;
  open(options: CallOptions): AsyncIterable<Message>;
  /** Returns false if no more messages are needed. */
  onMessage(message: Message, requestedAt?: number): boolean;
  onTrouble?(trouble: Trouble | undefined): void;
}

/** Passes a stream's messages to `onMessage`, reconnecting as needed, until it returns false. */
export async function keepWatching<Message>(signal: AbortSignal, watch: Watch<Message>): Promise<void> {
  const report = troubleReporter();
  let me: SavedPlayer | undefined;
  let needed = true;
  const options: StreamOptions<Message> = {
    open: (signal) => watch.open({ signal, headers: headersFor(me?.token) }),
    heartbeatOf: watch.heartbeatOf,
    hasLargeMessages: watch.hasLargeMessages,
    onMessage(message, requestedAt) {
      needed = watch.onMessage(message, requestedAt);
      // A tab that cannot hold a connection polls: it opens a stream, and closes it after the first heartbeat. A unary
      // call is not enough, because only a heartbeat has the current deadline.
      return needed && (canHoldConnection() || !watch.heartbeatOf(message));
    },
    onTrouble(trouble) {
      report(trouble);
      watch.onTrouble?.(trouble);
    },
  };
  const reader = new StreamReader(options, serverClock);
  try {
    while (needed) {
      me = usablePlayers().find(({ id }) => id === watch.playerId);
      const calledId = installationId();
      try {
        const ended = await reader.read(signal);
        if (ended && needed) await sleep(reopenMs);
      } catch (error) {
        if (me && reasonOf(error) === "INVALID_TOKEN") await handleRejectedToken(me, error, calledId, signal);
        else if (reasonOf(error) !== "UNKNOWN_VERSION") throw error;
      }
    }
  } finally {
    reader.close();
    report(undefined);
  }
}
