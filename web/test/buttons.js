import assert from "node:assert/strict";
import { test } from "node:test";
import { buttonsFor } from "../src/game/buttons";
import { update } from "../src/game/model";
import { GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { isStrayClick } from "../src/ui/doubleClick";
import { bo, canceled, choose, finished, game, offer, resigned, run, snapshot } from "./support/games";

const buttons = (model, mySide = Mark.X) => buttonsFor(model.game, model, mySide, true);
const labels = (model, mySide) => buttons(model, mySide).map((button) => button?.label);

test("a second press of a button never sends a different request", () => {
  const waiting = game("...", { version: 1, turn: 0, o: undefined });
  const models = [
    run(snapshot(waiting)),
    run(snapshot(waiting), { type: "ask", question: "cancel" }),
    run(snapshot(waiting), { type: "ask", question: "playBoth" }),
    run(snapshot(game("XO."))),
    run(snapshot(game("XO.")), { type: "ask", question: "resign" }),
    run(snapshot(game("XO.", { drawOffer: Mark.O }))),
    run(snapshot(game("XO.", resigned))),
    run(snapshot(finished), snapshot(offer)),
  ];
  for (const model of models) {
    for (const [slot, button] of buttons(model).entries()) {
      if (!button?.event) continue;
      const second = buttons(update(model, button.event))[slot];
      if (second?.event?.type === "request") assert.deepEqual(second.event, button.event, button.label);
    }
  }
});

test("the slot of Rematch is disabled once the offer is sent, and the slot of a canceled offer is empty", () => {
  const [offered, cancel] = buttons(run(snapshot(finished), snapshot(offer)));
  assert.deepEqual([offered, cancel.label], [{ label: "Rematch offered" }, "Cancel offer"]);
  assert.deepEqual(labels(run(snapshot(finished), snapshot(canceled))), ["Rematch"]);
});

test("a draw is accepted in a slot that was empty before, and not while a move is being sent", () => {
  assert.deepEqual(labels(run(snapshot(game("X..")))), ["Resign", "Offer a draw"]);
  const offered = run(snapshot(game("XO.", { drawOffer: Mark.O })));
  const enabled = (model) => buttons(model).map(({ label, event }) => event && label);
  assert.deepEqual(enabled(offered), ["Resign", undefined, "Accept the draw"]);
  assert.deepEqual(enabled(update(offered, choose(2))), ["Resign", undefined, undefined]);
});

test("either player can replace a canceled rematch, up to five offers", () => {
  for (const mySide of [Mark.X, Mark.O]) {
    const [rematch] = buttons(run(snapshot(finished), snapshot(canceled)), mySide);
    assert.deepEqual(rematch.event.action, { kind: "rematch", replacesGameId: "next" });
    assert.deepEqual(labels(run(snapshot({ ...finished, rematchOfferCount: 5 }), snapshot(canceled)), mySide), []);
  }
});

test("a new offer takes the place of a canceled one", () => {
  const replaced = { ...finished, version: 10, rematchGameId: "third", rematchOfferCount: 2 };
  const loading = run(snapshot(finished), snapshot(canceled), snapshot(replaced));
  assert.deepEqual(labels(loading), []);
  const received = update(loading, snapshot({ ...offer, id: "third", x: bo, o: undefined }));
  assert.deepEqual(labels(received), ["Accept", "Decline"]);
  assert.deepEqual(labels(update(received, snapshot(offer))), ["Accept", "Decline"], "after a late reply");
});

test("there is no rematch against a deleted player or after a canceled game", () => {
  assert.deepEqual(labels(run(snapshot(game("XO.", { ...resigned, o: { id: "2", name: "" } })))), []);
  assert.deepEqual(labels(run(snapshot(game("...", { ...resigned, status: GameStatus.CANCELLED })))), []);
});

test("a quick second click is stray only if another control has appeared under the first", () => {
  const first = { label: "Start", x: 50, y: 20, timeMs: 1000 };
  const samePlace = { left: 0, right: 100, top: 0, bottom: 40 };
  const neighbor = { left: 101, right: 200, top: 0, bottom: 40 };
  const second = (label, timeMs) => ({ label, x: 52, y: 21, timeMs });
  assert.equal(isStrayClick(first, second("Resign", 1200), samePlace), true);
  assert.equal(isStrayClick(first, second("Start", 1200), samePlace), false);
  assert.equal(isStrayClick(first, second("Resign", 1500), samePlace), false);
  assert.equal(isStrayClick(first, second("Resign", 1200), neighbor), false);
});
