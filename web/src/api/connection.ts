// The state of the connection to the server, which all calls and streams share.

import { childController } from "../lib/async";
import { observable } from "../lib/observable";

/** The reason why a call or a stream is not working. */
export type Trouble = "network" | "database" | "rateLimit";

/** "slow" means that a call has not failed, but has had no response for a while. */
export type CallState = Trouble | "slow";

/** The worst state of any call or stream, or undefined if all of them are working. */
export const connectionState = observable<CallState | undefined>(undefined);
const states = new Map<symbol, CallState>();

/** Returns a function with which one call or stream reports its trouble. It must report undefined when it ends. */
export function troubleReporter(): (current: CallState | undefined) => void {
  const reporter = Symbol();
  return (current) => {
    if (current) states.set(reporter, current);
    else states.delete(reporter);
    const all = [...states.values()];
    connectionState.set(all.find((state) => state !== "slow") ?? all[0]);
  };
}

const longCalls = new Set<AbortController>();
let resumed: Promise<unknown> = Promise.resolve();

/** Restarts all streams and long-running calls, because their connections might be dead. */
export function restartLongCalls(): void {
  for (const call of longCalls) call.abort();
}

/** Stops all streams and long-running calls, and restarts them when `until` resolves. */
export function suspendLongCalls(until: Promise<unknown>): void {
  resumed = until;
  restartLongCalls();
}

/** Runs a stream or a long-running call. Returns undefined if `attempt` was aborted, and the call should restart. */
export async function restartable<T>(
  signal: AbortSignal,
  call: (attempt: AbortController) => Promise<T>,
): Promise<T | undefined> {
  await resumed;
  signal.throwIfAborted();
  const attempt = childController(signal);
  longCalls.add(attempt);
  try {
    return await call(attempt);
  } catch (error) {
    signal.throwIfAborted();
    if (!attempt.signal.aborted) throw error;
    return undefined;
  } finally {
    longCalls.delete(attempt);
    attempt.abort();
  }
}
