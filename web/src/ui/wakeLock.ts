import { useEffect } from "preact/hooks";

/** Keeps the screen on while `wanted` is true. Browsers allow this only over HTTPS and on the local machine. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser releases the lock when the page is hidden. It can also reject the request, to save the battery.
    function request(): void {
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => undefined);
    }
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
