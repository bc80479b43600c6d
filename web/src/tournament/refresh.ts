import { useRef, useState } from "preact/hooks";
import { errorMessage } from "../api/errors";
import { sleep } from "../lib/async";
import { useTask } from "../ui/hooks";

const defaultIntervalMs = 1500;
const checkMs = 200;

/**
 * Loads a value at once when `key` changes. It also loads it again when `version` changes, but that is throttled, never
 * interrupts a load, and waits until the page is visible. The previous value stays until the next one has loaded.
 * `intervalMs` is the minimum time between the end of one load and the start of the next.
 */
export function useRefreshed<T>(
  key: unknown,
  version: string,
  load: (signal: AbortSignal) => Promise<T>,
  intervalMs = defaultIntervalMs,
) {
  const [state, setState] = useState<{ value?: T; errorText?: string }>({});
  const latest = useRef({ version, load });
  latest.current = { version, load };
  useTask(key, async (signal) => {
    let loadedVersion: string | undefined;
    for (; !signal.aborted; await sleep(checkMs)) {
      if (loadedVersion === latest.current.version || (loadedVersion && document.hidden)) continue;
      loadedVersion = latest.current.version;
      try {
        const value = await latest.current.load(signal);
        if (!signal.aborted) setState({ value });
      } catch (error) {
        if (!signal.aborted) setState(({ value }) => ({ value, errorText: errorMessage(error) }));
      }
      await sleep(intervalMs);
    }
  });
  return state;
}
