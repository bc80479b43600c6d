// Calls to the server, repeated until it answers.

import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { useEffect, useState } from "preact/hooks";
import { TicTacToe } from "./gen/tictactoe/v1/tictactoe_pb";

export const home = new URL(".", location.href);
export const api = createClient(TicTacToe, createConnectTransport({ baseUrl: home.href }));

/** How long a call may go unanswered before it is sent again. */
export const timeoutMs = 10_000;

/** The wait between attempts stays short, since clocks run again as soon as the server is back. */
const maxRetryDelayMs = 500;

/** Returns the contract's name for a refusal, such as "CELL_OCCUPIED". */
export const reasonOf = (error: unknown): string => ConnectError.from(error).metadata.get("error-reason") ?? "";

function mayPass(error: unknown): boolean {
  const reason = reasonOf(error);
  if (reason) return reason === "TRY_AGAIN" || reason === "RATE_LIMITED";
  // The server that gave us this page knows every call, so a 404 is a proxy's, whose server is away.
  return ![Code.PermissionDenied, Code.InvalidArgument].includes(ConnectError.from(error).code);
}

const awayListeners = new Set<(away: boolean) => void>();

export function setAway(away: boolean): void {
  for (const listener of awayListeners) listener(away);
}

export function useAway(): boolean {
  const [away, listener] = useState(false);
  useEffect(() => {
    awayListeners.add(listener);
  }, []);
  return away;
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Makes a call that is safe to repeat, until it is answered or the signal ends it. */
export async function persist<T>(signal: AbortSignal, call: () => Promise<T>): Promise<T> {
  for (let delay = 100; ; delay = Math.min(2 * delay, maxRetryDelayMs)) {
    try {
      const result = await call();
      setAway(false);
      return result;
    } catch (error) {
      signal.throwIfAborted();
      setAway(mayPass(error));
      if (!mayPass(error)) throw error;
      if (reasonOf(error) === "RATE_LIMITED") await sleep(1000);
    }
    await sleep(delay * (0.5 + Math.random() / 2));
  }
}

/** Over plain HTTP a browser withholds crypto.randomUUID, but not this. */
export const randomId = (): string => Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(3)).join("");
