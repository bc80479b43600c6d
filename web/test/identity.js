import assert from "node:assert/strict";
import { test } from "node:test";
import { identityOf } from "../src/api/identity";

const earlier = { id: "1", name: "Bo", token: "b", chosen: 1 };
const latest = { id: "2", name: "Ada", token: "a", chosen: 2 };
const second = { id: "3", name: "Guest", token: "g", chosen: -1, second: true };
const rejecting = (rejected, rejection) => (player) => (player === rejected ? rejection : undefined);

test("the user is the player whom they chose last", () => {
  const identity = identityOf([latest, earlier, second], false, rejecting(earlier, "unknown"));
  assert.deepEqual(identity, { state: "signedIn", player: latest });
});

test("a revoked key does not fall back to another player", () => {
  for (const rejection of ["unknown", "deleted"]) {
    const identity = identityOf([earlier, latest], false, rejecting(latest, rejection));
    assert.deepEqual(identity, { state: "revoked", player: latest, rejection });
  }
});

test("no player is chosen for a user who has signed out, or who has only a second player", () => {
  assert.deepEqual(identityOf([earlier, latest], true, rejecting()), { state: "signedOut" });
  assert.deepEqual(identityOf([second], false, rejecting()), { state: "signedOut" });
});
