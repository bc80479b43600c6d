// Simulated time. It starts at 0, and performance.now() follows it.

const stepMs = 10;

/** Starts simulated time for a test. Returns a function that runs the timers and promises until a given time. */
export function simulateTime(t) {
  let nowMs = 0;
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  t.mock.method(performance, "now", () => nowMs);
  return async (untilMs) => {
    for (await new Promise(setImmediate); nowMs < untilMs; await new Promise(setImmediate)) {
      nowMs += stepMs;
      t.mock.timers.tick(stepMs);
    }
  };
}

/** Resolves after a delay, which can be Infinity. Rejects if the signal is aborted first, as fetch does. */
export function delay(ms, signal) {
  return new Promise((resolve, reject) => {
    if (ms < Infinity) setTimeout(resolve, ms);
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}
