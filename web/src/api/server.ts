// Calls to the server, repeated until it answers.

import { type CallOptions, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { type GetServerInfoResponse, TicTacToe } from "../gen/tictactoe/v1/tictactoe_pb";
import { observable } from "../lib/observable";
import { reasonOf } from "./refusals";

export const home = new URL(".", location.href);
export const transport = createConnectTransport({ baseUrl: home.href });
export const api = createClient(TicTacToe, transport);

/** Says whether signing up needs a code. */
export const isPrivate = "private" in document.body.dataset;

/** How long a call may go unanswered before that shows, and before it is sent again. */
const slowMs = 1500;
const timeoutMs = 6000;

/** The wait between attempts stays short, since clocks run again as soon as the server is back. */
const maxRetryDelayMs = 500;

function mayPass(error: unknown): boolean {
  const reason = reasonOf(error);
  if (reason) return reason === "TRY_AGAIN" || reason === "RATE_LIMITED";
  // An error with no reason is the network's or a proxy's, even a 404, so all but these two are tried again.
  return ![Code.PermissionDenied, Code.InvalidArgument].includes(ConnectError.from(error).code);
}

/** Says whether any call is failing, or slow. */
export const away = observable(false);
const troubledCalls = new Set<symbol>();

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Makes attempts until one is answered or the signal ends them. An attempt that goes on for long, as a stream does,
 * calls `connected` once it is under way.
 */
export async function persist<T>(signal: AbortSignal, attempt: (connected: () => void) => Promise<T>): Promise<T> {
  const call = Symbol();
  let slow: number | undefined;
  function setTroubled(troubled: boolean): void {
    clearTimeout(slow);
    if (troubled) troubledCalls.add(call);
    else troubledCalls.delete(call);
    away.set(troubledCalls.size > 0);
  }
  try {
    for (let delay = 100; ; delay = Math.min(2 * delay, maxRetryDelayMs)) {
      slow = setTimeout(() => setTroubled(true), slowMs);
      try {
        return await attempt(() => setTroubled(false));
      } catch (error) {
        signal.throwIfAborted();
        if (!mayPass(error)) throw error;
        setTroubled(true);
        if (reasonOf(error) === "RATE_LIMITED") await sleep(1000);
      }
      await sleep(delay * (0.5 + Math.random() / 2));
    }
  } finally {
    setTroubled(false);
  }
}

/** A call that is safe to repeat. */
export type Call<T> = (options: CallOptions, connected: () => void) => Promise<T>;

/** Makes a call, with a token if one is given, until it is answered. */
export function ask<T>(signal: AbortSignal, call: Call<T>, token?: string): Promise<T> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return persist(signal, (connected) => call({ signal, timeoutMs, headers }, connected));
}

/** Holds what the server last said of itself. */
export const info = observable<GetServerInfoResponse | undefined>(undefined);

export async function refreshInfo(signal: AbortSignal): Promise<void> {
  info.set(await ask(signal, (options) => api.getServerInfo({}, options)));
}

export const isLocal = (url: URL): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);

/** Returns the page's address for another device. The one by which we came will do, unless it is localhost. */
export function usePublicPage(): URL {
  const { pageUrl, pageUrlIsPublic } = info.use() ?? {};
  return pageUrl && (pageUrlIsPublic || (isLocal(home) && !isLocal(new URL(pageUrl)))) ? new URL(pageUrl) : home;
}

/** Over plain HTTP a browser withholds crypto.randomUUID, but not this. */
export const randomId = (): string => Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(3)).join("");
