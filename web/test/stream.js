import assert from "node:assert/strict";
import { test } from "node:test";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { ServerClock } from "../src/api/serverClock";
import { StreamReader } from "../src/api/stream";
import { delay, simulateTime } from "./support/time";

const serverAheadMs = 5_000_000;

/**
 * Reads from a server that sends a heartbeat or an update every second. `delayOf` returns its delay, given the times at
 * which it was sent and its stream was opened. Returns the changes of trouble with their times, and the streams.
 */
function read(t, delayOf, fieldsAt = () => ({}), hasLargeMessages = false) {
  const seen = { changes: [], streams: 0, clock: new ServerClock() };
  async function* open(signal) {
    seen.streams++;
    const openedMs = performance.now();
    for (let sentMs = openedMs; ; sentMs += 1000) {
      await delay(sentMs + delayOf(sentMs, openedMs) - performance.now(), signal);
      yield { serverTime: timestampFromMs(serverAheadMs + sentMs), ...fieldsAt(sentMs) };
    }
  }
  const heartbeatOf = (message) => (message.isUpdate ? undefined : message);
  let current;
  function onTrouble(trouble) {
    if (trouble !== current) seen.changes.push(`${performance.now()} ${trouble ?? "ok"}`);
    current = trouble;
  }
  const reader = new StreamReader(
    { open, heartbeatOf, onMessage: () => true, onTrouble, hasLargeMessages },
    seen.clock,
  );
  async function keepReading() {
    for (;;) await reader.read(t.signal);
  }
  keepReading().catch((error) => assert.ok(t.signal.aborted, error));
  return seen;
}

test("a dead stream is reported within 3 seconds, and replaced within a second of the network's return", async (t) => {
  const runUntil = simulateTime(t);
  // Traffic is dropped from 2.1 s to 5.1 s, and every connection from before its return stays dead.
  const seen = read(t, (sentMs, openedMs) => (sentMs > 2100 && openedMs < 5100 ? Infinity : 20));
  await runUntil(20_000);
  assert.deepEqual(seen.changes, ["4520 network", "5540 ok"]);
});

test("a stream whose messages are each withheld until the next one is not reported or reopened", async (t) => {
  const runUntil = simulateTime(t);
  const seen = read(t, (sentMs) => (sentMs < 3000 ? 20 : 1020));
  await runUntil(20_000);
  assert.deepEqual([seen.changes, seen.streams], [[], 1]);
  assert.ok(Math.abs(seen.clock.now() - (serverAheadMs + 20_000)) < 50, "the late heartbeats set the clock back");
});

test("a stream that falls further and further behind is replaced, although it is never silent for long", async (t) => {
  const runUntil = simulateTime(t);
  const seen = read(t, (sentMs, openedMs) => (openedMs === 0 ? 20 + sentMs / 2 : 20));
  await runUntil(20_000);
  assert.deepEqual([seen.changes, seen.streams], [["5530 network", "5550 ok"], 2]);
});

test("a stream connects and stays open on a link with a long delay", async (t) => {
  const runUntil = simulateTime(t);
  const seen = read(t, () => 3300);
  await runUntil(20_000);
  assert.deepEqual(seen.changes, ["1500 network", "3300 ok"]);
});

test("a server that cannot reach its database is reported without a reconnect", async (t) => {
  const runUntil = simulateTime(t);
  const seen = read(
    t,
    () => 20,
    (sentMs) => ({ databaseUnavailable: sentMs >= 2000 && sentMs < 6000 }),
  );
  await runUntil(10_000);
  assert.deepEqual([seen.changes, seen.streams], [["2020 database", "6020 ok"], 1]);
});

test("the estimate of the server's time starts again if the server's clock has been set back", async (t) => {
  const runUntil = simulateTime(t);
  const clock = new ServerClock();
  clock.observe(90_000, 0);
  await runUntil(1000);
  clock.observe(30_000, 900);
  assert.equal(clock.now(), 30_000);
});

test("a stream that is late at its only heartbeat is replaced, although updates keep arriving", async (t) => {
  const runUntil = simulateTime(t);
  const seen = read(
    t,
    (sentMs, openedMs) => (openedMs === 0 ? 20 + 800 * Math.min(2, sentMs / 1000) : 20),
    (sentMs) => ({ isUpdate: sentMs > 0 && sentMs % 1000 === 0 && sentMs !== 2000 }),
  );
  await runUntil(20_000);
  assert.deepEqual([seen.changes.map((change) => change.split(" ")[1]), seen.streams], [["network", "ok"], 2]);
});

test("a stream whose large messages take many seconds is downloaded once, and not reported", async (t) => {
  const runUntil = simulateTime(t);
  const seen = read(
    t,
    (sentMs) => 8000 + sentMs * 5,
    () => ({ isUpdate: true }),
    true,
  );
  await runUntil(60_000);
  assert.deepEqual([seen.changes, seen.streams], [[], 1]);
});
