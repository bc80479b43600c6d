// The API client, and retries of failed calls.

import { type CallOptions, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { type GetServerInfoResponse, TicTacToe } from "../gen/tictactoe/v1/tictactoe_pb";
import { observable } from "../lib/observable";
import { reasonOf } from "./errors";

export const baseUrl = new URL(".", location.href);
export const transport = createConnectTransport({ baseUrl: baseUrl.href });
export const api = createClient(TicTacToe, transport);

/** Whether signing up requires a signup code. */
export const isPrivate = "private" in document.body.dataset;

/** The page shows "Reconnecting…" if a call has had no response for this long. */
const slowMs = 1500;
/** A call is retried if it has had no response for this long. */
const timeoutMs = 6000;

/** Game clocks resume as soon as the server is available again, so a longer delay would use up the player's time. */
const maxRetryDelayMs = 500;

function isRetryable(error: unknown): boolean {
  const reason = reasonOf(error);
  if (reason) return reason === "TRY_AGAIN" || reason === "RATE_LIMITED";
  // An error with no reason, even a 404, comes from the network or a proxy. Retry all of them except these two codes.
  return ![Code.PermissionDenied, Code.InvalidArgument].includes(ConnectError.from(error).code);
}

/** Whether any call is failing or slow. */
export const reconnecting = observable(false);
const failingCalls = new Set<symbol>();

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Calls `attempt` until it succeeds, fails with an error that is not retryable, or is aborted by the signal. A
 * long-running attempt, such as a stream, must call `connected` once it has connected.
 */
export async function retry<T>(signal: AbortSignal, attempt: (connected: () => void) => Promise<T>): Promise<T> {
  const call = Symbol();
  let slowTimer: number | undefined;
  function setFailing(failing: boolean): void {
    clearTimeout(slowTimer);
    if (failing) failingCalls.add(call);
    else failingCalls.delete(call);
    reconnecting.set(failingCalls.size > 0);
  }
  try {
    for (let delay = 100; ; delay = Math.min(2 * delay, maxRetryDelayMs)) {
      slowTimer = setTimeout(() => setFailing(true), slowMs);
      try {
        return await attempt(() => setFailing(false));
      } catch (error) {
        signal.throwIfAborted();
        if (!isRetryable(error)) throw error;
        setFailing(true);
        if (reasonOf(error) === "RATE_LIMITED") await sleep(1000);
      }
      await sleep(delay * (0.5 + Math.random() / 2));
    }
  } finally {
    setFailing(false);
  }
}

/** A call that is safe to retry. */
export type Call<T> = (options: CallOptions, connected: () => void) => Promise<T>;

/** Makes a call, with a token if one is given, and retries until the server responds. */
export function callWithRetry<T>(signal: AbortSignal, call: Call<T>, token?: string): Promise<T> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return retry(signal, (connected) => call({ signal, timeoutMs, headers }, connected));
}

/** The latest response from GetServerInfo. */
export const info = observable<GetServerInfoResponse | undefined>(undefined);

export async function refreshInfo(signal: AbortSignal): Promise<void> {
  info.set(await callWithRetry(signal, (options) => api.getServerInfo({}, options)));
}

export const isLocal = (url: URL): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);

/**
 * Returns the web page's URL for use on another device. It returns the URL that the server reports if that URL is
 * public, or if `baseUrl` is a loopback address and the reported URL is not. Otherwise it returns `baseUrl`.
 */
export function usePublicPageUrl(): URL {
  const { pageUrl, pageUrlIsPublic } = info.use() ?? {};
  return pageUrl && (pageUrlIsPublic || (isLocal(baseUrl) && !isLocal(new URL(pageUrl)))) ? new URL(pageUrl) : baseUrl;
}

/** Returns a random id. It avoids crypto.randomUUID, which browsers do not provide over plain HTTP. */
export const randomId = (): string => Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(3)).join("");
