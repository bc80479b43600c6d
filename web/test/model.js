import assert from "node:assert/strict";
import { test } from "node:test";
import { ConnectError } from "@connectrpc/connect";
import { lookOf } from "../src/game/look";
import { initial, needsHistory, toSaved, update } from "../src/game/model";
import { detail, headline, players, sendingMessage } from "../src/game/words";
import { Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import {
  canceled,
  choose,
  finished,
  game,
  offer,
  reject,
  request,
  resigned,
  run,
  snapshot,
  started,
  text,
} from "./support/games";

test("a second move is rejected with a notice while the first is being sent", () => {
  const model = run(snapshot(game("...")), choose(0), choose(1));
  assert.equal(sendingMessage(model.pending, lookOf(model.game)), "Sending a1…");
  assert.match(model.notice.text, /a1 is still being sent/);
});

test("a resignation is queued after a move, and only once", () => {
  const resign = request({ kind: "resign" });
  const model = run(snapshot(game("...")), choose(0), resign, resign);
  assert.equal(sendingMessage(model.pending, lookOf(model.game)), "Sending a1, then your resignation…");
  assert.deepEqual(update(model, snapshot(game("X.."))).pending, [resign.action]);
});

test("a snapshot confirms a pending move, and the late response is ignored", () => {
  const sent = run(snapshot(game("...")), choose(0));
  const late = { type: "response", action: sent.pending[0], game: game("X.."), arrived: 11 };
  const model = [snapshot(game("XO.")), choose(2), late].reduce(update, sent);
  assert.equal(model.game.rows[0], "XO.");
  assert.deepEqual(model.pending, [{ kind: "move", cell: { row: 0, col: 2 }, moveNumber: 3 }]);
});

test("a failed move is reported whether the error or the snapshot arrives first", () => {
  const sent = run(snapshot(game("...")), choose(0));
  const updates = [reject(sent.pending[0], "GAME_OVER"), snapshot(game("...", resigned))];
  for (const events of [updates, [...updates].reverse()]) {
    const model = events.reduce(update, sent);
    assert.deepEqual([model.pending, model.notice.text], [[], "Your move a1 was not played: the game ended first."]);
  }
});

test("a tap selects only an empty cell, and a second tap plays it", () => {
  const tapped = run(snapshot(game("XO.")), choose(2, true));
  assert.deepEqual([tapped.selected, tapped.pending], [{ row: 0, col: 2 }, []]);
  assert.equal(update(tapped, choose(2, true)).pending.length, 1);
  assert.equal(update(tapped, { type: "select" }).selected, undefined);
  const taken = update(tapped, choose(1, true));
  assert.deepEqual([taken.selected, taken.notice.text], [undefined, "That cell is taken."]);
});

test("a temporary notice is cleared by the next game version", () => {
  const early = run(snapshot(game("X..")), choose(1));
  assert.equal(early.notice.text, "It is not your turn.");
  assert.equal(update(early, snapshot(game("XO."))).notice, undefined);
});

test("an older version is accepted only from a stream that was opened later", () => {
  const model = run(snapshot(game("XO.")));
  assert.equal(update(model, snapshot(game("X.."), { requestedAt: 9 })).game.version, 4);
  assert.equal(update(model, snapshot(game("X.."), { requestedAt: 11 })).game.version, 3);
});

test("a deadline applies only to its own game version", () => {
  const moved = run(snapshot(game("X..")), { type: "deadline", game: game("X.."), deadlineMs: 7 });
  assert.equal(update(moved, { type: "deadline", game: game("..."), deadlineMs: 8 }).deadlineMs, 7);
  assert.equal(update(moved, snapshot(game("XO."))).deadlineMs, undefined);
});

test("a player is taken to a rematch only if it starts while the page is open", () => {
  assert.ok(run(snapshot(finished), snapshot(offer), snapshot(started)).rematchStarted);
  assert.ok(run(snapshot(finished), request({ kind: "rematch" }), snapshot(started)).rematchStarted);
  assert.ok(!run(snapshot(finished), snapshot(started), snapshot(offer)).rematchStarted);
});

test("a cancellation that arrives too late is reported", () => {
  const action = { kind: "cancel", gameId: "next" };
  for (const updates of [snapshot(started), reject(action, "GAME_FULL")]) {
    const model = run(snapshot(finished), snapshot(offer), request(action), updates);
    assert.deepEqual(model.pending, []);
    assert.match(model.notice.text, /too late/);
  }
});

test("a result names the sides, and calls the user 'You'", () => {
  const result = (mySide) => `${text(headline(finished, mySide))}. ${text(detail(finished, mySide))}`;
  assert.equal(result(Mark.X), "Guest (O) won. You (X) resigned.");
  assert.equal(result(Mark.O), "You won. Guest (X) resigned.");
  assert.equal(text([...players(canceled), ": ", ...headline(canceled)]), "Guest: Rematch canceled");
  assert.equal(text(headline(offer)), "Rematch offered");
});

test("the move list follows the snapshots, and needs the history after a gap", () => {
  const ply = (col) => ({ row: 0, col, mark: col % 2 ? Mark.O : Mark.X });
  const after = (row) => snapshot(game(row, { lastMove: ply(row.replaceAll(".", "").length - 1) }));
  const cols = (model) => model.moves.map(({ col }) => col);
  const whole = run(snapshot(game("...")), after("X.."), after("X.."), after("XO."));
  assert.deepEqual([cols(whole), needsHistory(whole)], [[0, 1], false]);
  const late = run(after("XO."));
  assert.ok(needsHistory(late));
  const ahead = update(late, { type: "history", moves: [0, 1, 2].map(ply), timesMs: [] });
  assert.deepEqual(
    [cols(ahead), cols(update(ahead, after("XOX")))],
    [
      [0, 1],
      [0, 1, 2],
    ],
  );
});

test("a draw offer is sent with only one move", () => {
  const model = run(snapshot(game("...")), { type: "offering", offering: true }, choose(0));
  assert.deepEqual([model.pending[0].offerDraw, model.offering], [true, false]);
});

test("a forbidden move is sent to the server for an explanation, except in a strict game", () => {
  const forbiddenCells = [{ row: 0, col: 1 }];
  const strict = run(snapshot(game("...", { forbiddenCells, rules: { strict: true } })), choose(1));
  assert.deepEqual([strict.pending, strict.notice.text], [[], "Renju rules do not allow X to play in that cell."]);

  const sent = run(snapshot(game("...", { forbiddenCells })), choose(1));
  const error = new ConnectError("a2 is forbidden to X: it would make two fours", 9, {
    "error-reason": "FORBIDDEN_MOVE",
  });
  const rejected = update(sent, { type: "error", action: sent.pending[0], error });
  assert.deepEqual([rejected.pending, rejected.notice.text], [[], "a2 is forbidden to X: it would make two fours."]);
});

test("the draw offer of a rejected move goes with the next move", () => {
  const sent = run(snapshot(game("...")), { type: "offering", offering: true }, choose(0));
  const again = [reject(sent.pending[0], "FORBIDDEN_MOVE"), choose(1)].reduce(update, sent);
  assert.deepEqual(again.pending, [{ kind: "move", cell: { row: 0, col: 1 }, moveNumber: 1, offerDraw: true }]);
});

test("a move that is being sent survives a reload, and is sent again only if it was not played", () => {
  const before = run(snapshot(game("...")), choose(0), request({ kind: "resign" }));
  const reloaded = initial(undefined, JSON.parse(JSON.stringify(toSaved(before))));
  assert.deepEqual(update(reloaded, snapshot(game("..."))).pending, [before.pending[0]]);
  const played = update(reloaded, snapshot(game("XO.")));
  assert.deepEqual([played.pending, played.notice], [[], undefined]);
});

test("a move is not confirmed by the opponent's mark in its cell", () => {
  const model = run(snapshot(game("...")), choose(1), snapshot(game("XO.")));
  assert.equal(model.notice.text, "Your move a2 was not played: the game changed first.");
});

test("an outage lasts from its first trouble until the stream works again", () => {
  const connection = (trouble, nowMs) => ({ type: "connection", trouble, nowMs });
  const model = run(snapshot(game("...")), connection("network", 5), connection("database", 9));
  assert.deepEqual(update(model, snapshot(game("X.."))).outage, { trouble: "database", sinceMs: 5 });
  assert.equal(update(model, connection(undefined, 12)).outage, undefined);
});

test("a question survives the opponent's move, but not the start or the end of the game", () => {
  const asked = run(snapshot(game("X..")), { type: "ask", question: "resign" });
  assert.equal(update(asked, snapshot(game("XO."))).question, "resign");
  assert.equal(update(asked, snapshot(game("X..", resigned))).question, undefined);
  const waiting = game("...", { version: 1, turn: 0, o: undefined });
  assert.equal(run(snapshot(waiting), { type: "ask", question: "cancel" }, snapshot(game("..."))).question, undefined);
});

test("a name that is erased from the same version is dropped", () => {
  const model = run(snapshot(finished), snapshot({ ...finished, o: { ...finished.o, name: "" } }));
  assert.equal(text(headline(model.game)), "deleted player (O) won");
});
