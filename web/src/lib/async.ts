export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Returns a controller that is aborted when `parent` is. Abort it when its work is done, to release the listener. */
export function childController(parent: AbortSignal): AbortController {
  const child = new AbortController();
  if (parent.aborted) child.abort();
  parent.addEventListener("abort", () => child.abort(), { signal: child.signal });
  return child;
}

/** A signal for work that must finish even if the user leaves the screen that started it. */
export const neverAborted: AbortSignal = new AbortController().signal;
