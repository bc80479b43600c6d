// Retries of calls that fail or get no response.

import { Code, ConnectError } from "@connectrpc/connect";
import { childController, sleep } from "../lib/async";
import { restartLongCalls, type Trouble, troubleReporter } from "./connection";
import { reasonOf } from "./errors";

/** A call is reported as slow if it has had no response for this long. */
export const slowMs = 1500;
/** How often a call with no response is sent again: if the user is waiting for it, and if it is in the background. */
const hedgeMs = 1000;
const backgroundHedgeMs = 3000;
/** A call fails if it has had no response for this many of those intervals. */
const timeoutIntervals = 6;
/** The maximum number of later attempts that run beside a call's first attempt. */
const maxHedges = 2;
/** Game clocks resume as soon as the server is available again, so a longer delay would use up the player's time. */
const maxRetryDelayMs = 500;

/** Returns the trouble that an error shows, or undefined if the error is final and the call must not be retried. */
function troubleOf(error: unknown): Trouble | undefined {
  const reason = reasonOf(error);
  if (reason === "TRY_AGAIN") return "database";
  if (reason === "RATE_LIMITED") return "rateLimit";
  // An error with no reason, even a 404, comes from the network or a proxy. Retry all of them except these two codes.
  const isFinal = reason || [Code.PermissionDenied, Code.InvalidArgument].includes(ConnectError.from(error).code);
  return isFinal ? undefined : "network";
}

/** Calls `attempt` until it succeeds, fails with a final error, or is aborted by the signal. */
export async function retry<T>(
  signal: AbortSignal,
  attempt: () => Promise<T>,
  onFailure: (trouble: Trouble) => void,
): Promise<T> {
  for (let delay = 100; ; delay = Math.min(2 * delay, maxRetryDelayMs)) {
    signal.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      signal.throwIfAborted();
      const trouble = troubleOf(error);
      if (!trouble) throw error;
      onFailure(trouble);
      await sleep(trouble === "rateLimit" ? 1000 + delay : delay * (0.5 + Math.random() / 2));
    }
  }
}

/**
 * Makes a hedged request: while there is no response, starts another attempt after each interval. Returns the first
 * outcome, and aborts the other attempts. The successful attempt stays open until `signal` is aborted.
 *
 * After a change of network, the browser's idle connections are dead, and only a missing response shows that. The
 * later attempts use up those connections quickly. The first attempt keeps running, in case the network is just slow.
 */
export function hedged<T>(
  signal: AbortSignal,
  attempt: (signal: AbortSignal) => Promise<T>,
  intervalMs = hedgeMs,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const first = start();
    const hedges: AbortController[] = [];
    const hedgeTimer = setInterval(() => {
      if (hedges.length === maxHedges) hedges.shift()?.abort();
      hedges.push(start());
    }, intervalMs);
    const timeout = setTimeout(
      () => fail(new ConnectError("no response", Code.DeadlineExceeded)),
      timeoutIntervals * intervalMs,
    );

    function start(): AbortController {
      const controller = childController(signal);
      attempt(controller.signal).then(
        (response) => {
          stopAllExcept(controller);
          resolve(response);
        },
        (error) => {
          if (signal.aborted || !controller.signal.aborted) fail(error);
        },
      );
      return controller;
    }
    function fail(error: unknown): void {
      stopAllExcept(undefined);
      reject(error);
    }
    function stopAllExcept(winner: AbortController | undefined): void {
      clearInterval(hedgeTimer);
      clearTimeout(timeout);
      for (const controller of [first, ...hedges]) if (controller !== winner) controller.abort();
    }
  });
}

/**
 * Makes a unary call until the server responds, and reports its trouble. If an attempt fails or is overtaken by a later
 * one, the connections of the open streams might be dead too. So it restarts them at the first failure, and again when
 * a later attempt succeeds. A call that is only slow does not restart them, or they could never connect on a slow link.
 */
export async function retryUnary<T>(
  signal: AbortSignal,
  attempt: (signal: AbortSignal) => Promise<T>,
  { inBackground = false } = {},
): Promise<T> {
  const report = troubleReporter();
  const call = childController(signal);
  const slowTimer = inBackground ? undefined : setTimeout(() => report("slow"), slowMs);
  let attempts = 0;
  let failures = 0;
  async function countedAttempt(attemptSignal: AbortSignal): Promise<T> {
    const isFirst = attempts++ === 0;
    const response = await attempt(attemptSignal);
    if (!isFirst) restartLongCalls();
    return response;
  }
  function onFailure(trouble: Trouble): void {
    clearTimeout(slowTimer);
    report(trouble);
    if (failures++ === 0) restartLongCalls();
  }
  try {
    return await retry(
      call.signal,
      () => hedged(call.signal, countedAttempt, inBackground ? backgroundHedgeMs : hedgeMs),
      onFailure,
    );
  } finally {
    clearTimeout(slowTimer);
    report(undefined);
    call.abort();
  }
}
