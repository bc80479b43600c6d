// The API client, and information about the server.

import { type CallOptions, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { type GetServerInfoResponse, TicTacToe } from "../gen/tictactoe/v1/tictactoe_pb";
import { observable } from "../lib/observable";
import { restartable, troubleReporter } from "./connection";
import { retry, retryUnary, slowMs } from "./retry";

const baseUrl = new URL(".", location.href);
export const transport = createConnectTransport({ baseUrl: baseUrl.href });
/** The binary format is a fraction of the size of JSON, which matters for a stream of large messages. */
export const binaryTransport = createConnectTransport({ baseUrl: baseUrl.href, useBinaryFormat: true });
export const api = createClient(TicTacToe, transport);
/** For calls whose requests could exceed the server's size limit in JSON. */
export const binaryApi = createClient(TicTacToe, binaryTransport);

/** Whether signing up requires a signup code. */
export const isPrivate = document.body.dataset.server !== "public";

/** Whether the server belongs to `tournament run`. Nobody can join its tournament, and it stops when that ends. */
export const isLocalRun = document.body.dataset.server === "run";

/** A call that is safe to retry, even while an earlier attempt is still running. */
export type Call<T> = (options: CallOptions) => Promise<T>;

/** A way to make a call, with a token if one is given. */
export type Caller = <T>(signal: AbortSignal, call: Call<T>, token?: string) => Promise<T>;

export const headersFor = (token?: string): HeadersInit | undefined =>
  token ? { authorization: `Bearer ${token}` } : undefined;

/** Makes a call, and retries until the server responds. */
export const callWithRetry: Caller = (signal, call, token) =>
  retryUnary(signal, (attempt) => call({ signal: attempt, headers: headersFor(token) }));

/** Like `callWithRetry`, for a call that the user is not waiting for. The user is not told if it is slow. */
export const callInBackground: Caller = (signal, call, token) =>
  retryUnary(signal, (attempt) => call({ signal: attempt, headers: headersFor(token) }), { inBackground: true });

/** The time limit for one attempt at a slow call, because a proxy would close a much longer one. */
const slowCallMs = 25_000;

/** Like `callWithRetry`, for a call that is expected to be slow. It is not hedged, but restarts with the streams. */
export const callSlowMethod: Caller = async (signal, call, token) => {
  const report = troubleReporter();
  const attempt = () =>
    restartable(signal, (controller) => {
      const timers = [
        setTimeout(() => controller.abort(), slowCallMs),
        setTimeout(() => report(undefined), slowMs), // An attempt that has not failed by now counts as connected.
      ];
      return call({ signal: controller.signal, headers: headersFor(token) }).finally(() =>
        timers.forEach(clearTimeout),
      );
    });
  try {
    for (;;) {
      const response = await retry(signal, attempt, report);
      if (response !== undefined) return response;
    }
  } finally {
    report(undefined);
  }
};

/** The latest response from GetServerInfo. */
export const info = observable<GetServerInfoResponse | undefined>(undefined);

/** Reports whether the server offers the computer. It is assumed to until GetServerInfo has responded. */
export const useHasComputer = (): boolean => !info.use()?.computerDisabled;

/** Returns the ID of the server's database, as of the latest response from GetServerInfo. */
export const installationId = (): string | undefined => info.get()?.installationId;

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
