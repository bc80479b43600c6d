import { sleep } from "../lib/async";
import type { Call } from "./server";

/**
 * Makes a call at intervals while the page is visible, until `signal` is aborted. A failed call is neither retried nor
 * reported, because the next one replaces it.
 */
export async function pollQuietly(
  signal: AbortSignal,
  { intervalMs, timeoutMs }: { intervalMs: number; timeoutMs: number },
  call: Call<void>,
): Promise<void> {
  for (await sleep(intervalMs); !signal.aborted; await sleep(intervalMs)) {
    if (!document.hidden) await call({ signal, timeoutMs }).catch(() => undefined);
  }
}
