import assert from "node:assert/strict";
import { test } from "node:test";
import { update } from "../src/game/model";
import { statusOf } from "../src/game/status";
import { EndReason, GameStatus, Mark, Variant } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { ada, canceled, choose, finished, game, offer, reject, resigned, run, snapshot, text } from "./support/games";

/** Returns the status message as one string. By default it is for X, at the game's latest position. */
function message(model, viewer = {}) {
  const { alerts, facts } = statusOf(model.game, model, { mySide: Mark.X, atEnd: true, comment: "", ...viewer });
  return [...alerts, ...facts.map(text)].join(" ");
}

test("a notice does not hide the result or the analysis", () => {
  const model = run(snapshot(game("...")), choose(0), snapshot(game("...", resigned)));
  assert.equal(
    message(model, { comment: "Analyzing…" }),
    "Your move a1 was not played: the game ended first. You (X) resigned. Analyzing…",
  );
  assert.equal(message(update(model, { type: "notice" })), "You (X) resigned.");
});

test("a notice lasts only until the change after the one that caused it", () => {
  const sent = run(snapshot(game("...")), choose(2));
  const error = reject(sent.pending[0], "STALE_MOVE");
  for (const events of [
    [error, snapshot(game("X.."))],
    [snapshot(game("X..")), error],
  ]) {
    const model = events.reduce(update, sent);
    assert.equal(message(model), "Your move a3 was not played: the game changed first. X played a1.");
    assert.equal(
      message(update(model, snapshot(game("XO.", { drawOffer: Mark.O })))),
      "O played a2 and offered a draw. Accept it, or make a move to decline.",
    );
  }
});

test("the sender of a draw offer is told that it was declined, even if no snapshot showed the offer", () => {
  const sent = run(snapshot(game("...")), { type: "offering", offering: true }, choose(0));
  const offered = update(sent, snapshot(game("X..", { drawOffer: Mark.X })));
  assert.equal(message(offered), "You played a1 and offered a draw.");
  for (const before of [sent, offered]) {
    const declined = update(before, snapshot(game("XO.")));
    assert.equal(message(declined), "O played a2 and declined the draw.");
    assert.equal(message(update(declined, snapshot(game("XOX")))), "X played a3.");
  }
});

test("the result is described only at the last position", () => {
  const winningLine = [0, 1, 2].map((col) => ({ row: 0, col }));
  const model = run(
    snapshot(game("XXX", { turn: 0, status: GameStatus.X_WON, endReason: EndReason.LINE, winningLine })),
  );
  assert.equal(message(model), "The winning line is from a1 to a3.");
  assert.equal(message(model, { atEnd: false }), "");
});

test("a line that is too long is explained, also after the opponent's reply", () => {
  const moves = [0, 1, 2, 4, 5, 3].flatMap((col) => [
    { row: 0, col, mark: Mark.X },
    { row: 6 - (col % 2), col, mark: Mark.O },
  ]);
  const rows = ["XXXXXX.", ...Array(4).fill("......."), ".O.O.O.", "O.O.O.."];
  const position = (variant) =>
    run(snapshot(game("...", { rows, moveCount: 12, lastMove: moves.at(-1), rules: { variant, winLength: 5 } })), {
      type: "history",
      moves,
      timesMs: [],
    });
  assert.equal(message(position(Variant.EXACT)), "O played f4. 6 in a row does not win: the line must be exactly 5.");
  assert.equal(message(position(Variant.UNSPECIFIED)), "O played f4.");
});

test("an outage is explained in place of facts that might be out of date", () => {
  const timed = game("XO.", { rules: { clock: { initial: { seconds: 20n } } } });
  const during = (shown, trouble) => message(run(snapshot(shown), { type: "connection", trouble, nowMs: 0 }));
  assert.equal(during(timed, "network"), "Connection lost. The clocks are frozen here, but time may still be running.");
  assert.equal(during(game("XO."), "database"), "The server is unavailable. This may be out of date.");
  assert.equal(during(game("XO.", resigned), "network"), "You (X) resigned.");
});

test("a revoked key is explained once, even if a move fails because of it", () => {
  const sent = run(snapshot(game("XO.")), choose(2));
  assert.equal(
    message(update(sent, reject(sent.pending[0], "INVALID_TOKEN")), { mySide: undefined, revoked: true }),
    "You cannot play: your player key for this game no longer works. O played a2.",
  );
});

test("each state of a rematch is described for both players and for spectators, beside the review", () => {
  function messages(next, last = finished) {
    const model = run(snapshot(last), snapshot(next));
    return [Mark.X, Mark.O, undefined].map((mySide) => message(model, { mySide }).replace(/^.* resigned\. ?/, ""));
  }
  assert.deepEqual(messages(offer), [
    "Waiting for your opponent to accept the rematch.",
    "Your opponent has offered a rematch.",
    `${ada.name} has offered a rematch.`,
  ]);
  assert.deepEqual(messages(canceled), [
    "You withdrew your rematch offer.",
    "Your opponent withdrew the rematch offer.",
    "",
  ]);
  assert.deepEqual(messages({ ...canceled, declined: true }), [
    "Your opponent declined the rematch.",
    "You declined the rematch.",
    "",
  ]);
  assert.equal(messages({ ...canceled, endReason: EndReason.TIMEOUT })[0], "The rematch offer expired.");
  assert.equal(
    messages(canceled, { ...finished, rematchOfferCount: 5 })[0],
    "You withdrew your rematch offer. No more offers are allowed.",
  );
  assert.equal(
    messages(offer, { ...finished, o: { ...finished.o, name: "" } })[0],
    "A rematch with a deleted player is not possible.",
  );
  assert.equal(
    message(run(snapshot(finished), snapshot(offer)), {
      mySide: Mark.O,
      atEnd: false,
      comment: "a2 was the losing move.",
    }),
    "a2 was the losing move. Your opponent has offered a rematch.",
  );
});

test("the user's own answer to a rematch is not repeated during the review, but the opponent's is", () => {
  const model = run(snapshot(finished), snapshot(canceled));
  assert.equal(message(model, { atEnd: false }), "");
  assert.equal(message(model, { atEnd: false, mySide: Mark.O }), "Your opponent withdrew the rematch offer.");
});

test("a hint is not shown as an error", () => {
  const model = run(snapshot(game("...")), { type: "hint", cell: { row: 1, col: 1 } });
  const status = statusOf(model.game, model, { mySide: Mark.X, atEnd: true, comment: "" });
  assert.deepEqual(status, { alerts: [], facts: [["The computer would play b2."]] });
});

test("a loss that the moves do not explain is emphasized before the analysis, at every position", () => {
  const viewer = { mySide: Mark.X, atEnd: false, comment: "a1 looks like a mistake." };
  for (const [endReason, want] of [
    [EndReason.TIMEOUT, "You (X) ran out of time."],
    [EndReason.PROGRAM_FAILED, "You (X) lost because the program failed."],
  ]) {
    const model = run(snapshot(game("XO.", { ...resigned, endReason })));
    assert.equal(message(model, viewer), `${want} a1 looks like a mistake.`);
    assert.equal(text(statusOf(model.game, model, viewer).emphasized), want);
  }
});
