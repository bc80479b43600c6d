// Estimates the server's time, so that countdowns are correct even if this device's clock is wrong.

/** How much the estimate may fall with each observation, which corrects the drift between the two clocks. */
const driftMs = 1;

export class ServerClock {
  /** The server's time minus performance.now(). It is unset until the first observation. */
  private offsetMs?: number;

  now(): number {
    return this.offsetMs === undefined ? Date.now() : performance.now() + this.offsetMs;
  }

  /**
   * Records that a message with the server time `sentMs` has just arrived, for a request that was made at
   * `requestedAt`. A message can be late but never early, so the least delayed message gives the best estimate. That
   * estimate is discarded if it would mean that this message was sent before it was requested.
   */
  observe(sentMs: number, requestedAt = -Infinity): void {
    const lowest = sentMs - performance.now();
    const highest = sentMs - requestedAt;
    const previous = this.offsetMs === undefined || this.offsetMs > highest ? -Infinity : this.offsetMs;
    this.offsetMs = Math.max(lowest, previous - driftMs);
  }
}

export const serverClock = new ServerClock();
