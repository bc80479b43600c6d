import assert from "node:assert/strict";
import { test } from "node:test";
import { Code, ConnectError } from "@connectrpc/connect";
import { connectionState, restartable } from "../src/api/connection";
import { retryUnary } from "../src/api/retry";
import { delay, simulateTime } from "./support/time";

/** Makes a call while a stream is open. Each attempt's response takes the time that `delayOf` returns for its start. */
function start(t, delayOf) {
  const call = { attempts: [], streamRestarted: false };
  restartable(t.signal, (stream) => delay(Infinity, stream.signal)).then(
    () => Object.assign(call, { streamRestarted: true }),
    () => {},
  );
  retryUnary(t.signal, async (signal) => {
    call.attempts.push(signal);
    await delay(delayOf(performance.now()), signal);
  }).then(
    () => Object.assign(call, { answeredAt: performance.now() }),
    (error) => Object.assign(call, { error }),
  );
  return call;
}

test("a call on a dead connection is answered soon after the network returns, and restarts streams", async (t) => {
  const runUntil = simulateTime(t);
  const call = start(t, (nowMs) => (nowMs < 3100 ? Infinity : 50));
  await runUntil(1500);
  assert.equal(connectionState.get(), "slow");
  await runUntil(5000);
  assert.deepEqual([call.answeredAt, call.streamRestarted, connectionState.get()], [4050, true, undefined]);
  assert.ok(call.attempts.every(({ aborted }) => aborted));
});

test("a slow call holds at most three connections, and leaves streams alone", async (t) => {
  const runUntil = simulateTime(t);
  const call = start(t, () => 3500);
  await runUntil(3400);
  assert.deepEqual(
    call.attempts.map(({ aborted }) => aborted),
    [false, true, false, false],
  );
  await runUntil(9000);
  assert.deepEqual([call.answeredAt, call.streamRestarted, call.attempts.length], [3500, false, 4]);
});

test("a call on a dead connection is answered on a new one that is slow", async (t) => {
  const runUntil = simulateTime(t);
  const call = start(t, (nowMs) => (nowMs === 0 ? Infinity : 1800));
  await runUntil(9000);
  assert.equal(call.answeredAt, 2800);
});

test("a failed call restarts streams immediately, and names its cause", async (t) => {
  const runUntil = simulateTime(t);
  const call = start(t, (nowMs) => {
    if (nowMs < 1000) throw new ConnectError("no", Code.Unavailable, { "error-reason": "TRY_AGAIN" });
    return 10;
  });
  await runUntil(500);
  assert.deepEqual([call.streamRestarted, connectionState.get()], [true, "database"]);
  await runUntil(2000);
  assert.ok(call.answeredAt <= 1520);
});

test("a rejected call is not retried", async (t) => {
  const runUntil = simulateTime(t);
  const error = new ConnectError("no", Code.FailedPrecondition, { "error-reason": "CELL_OCCUPIED" });
  const call = start(t, () => {
    throw error;
  });
  await runUntil(3000);
  assert.deepEqual([call.error, call.attempts.length, call.streamRestarted], [error, 1, false]);
});
