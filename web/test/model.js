import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { ConnectError } from "@connectrpc/connect";
import { initial, needsHistory, rematchState, update } from "../src/game/model";
import { detail, headline, players, sendingMessage } from "../src/game/words";
import { EndReason, GameSchema, GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../src/lib/phrase";

const [ada, bo] = [
  { id: "1", name: "Guest" },
  { id: "2", name: "Guest" },
];

/** Returns a game with the given top row, such as "XO.". */
function game(row, more = {}) {
  const moveCount = row.replaceAll(".", "").length;
  const turn = moveCount % 2 ? Mark.O : Mark.X;
  const status = GameStatus.IN_PROGRESS;
  const fields = { id: "g", version: 2 + moveCount, rows: [row, "...", "..."], moveCount, turn, status, x: ada, o: bo };
  return create(GameSchema, { ...fields, ...more });
}

const resigned = { version: 9, turn: 0, status: GameStatus.O_WON, endReason: EndReason.RESIGNATION };
const finished = game("XO.", { ...resigned, rematchGameId: "next" });
const offer = game("...", { id: "next", version: 1, turn: 0, x: undefined, o: ada, seatReserved: true });
const canceled = { ...offer, version: 2, status: GameStatus.CANCELLED };
const started = game("...", { id: "next", x: bo, o: ada });

const run = (...events) => events.reduce(update, initial());
const snapshot = (game, more) => ({ type: "snapshot", game, arrived: 10, ...more });
const choose = (col, needsConfirmation) => ({
  type: "choose",
  cell: { row: 0, col },
  mySide: Mark.X,
  needsConfirmation,
});
const request = (action) => ({ type: "request", action });
const reject = (action, reason) => ({
  type: "error",
  action,
  error: new ConnectError("no", 9, { "error-reason": reason }),
});
const text = (phrase) => asText(phrase).replace(/[\u2068\u2069]/g, "");

test("a second move is rejected with a notice while the first is being sent", () => {
  const model = run(snapshot(game("...")), choose(0), choose(1));
  assert.equal(sendingMessage(model.pending, 3), "Sending a1…");
  assert.match(model.notice.text, /a1 is still being sent/);
});

test("a resignation is queued after a move, and only once", () => {
  const resign = request({ kind: "resign" });
  const model = run(snapshot(game("...")), choose(0), resign, resign);
  assert.equal(sendingMessage(model.pending, 3), "Sending a1, then your resignation…");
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
    assert.deepEqual(
      [model.pending, model.notice.text],
      [[], "Your move a1 was not played: the game changed before it reached the server."],
    );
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

test("the rematch state is correct for each player and for spectators", () => {
  const states = (next) => [Mark.X, Mark.O, undefined].map((mySide) => rematchState(finished, next, mySide));
  assert.deepEqual(states(offer), ["sent", "received", "pending"]);
  assert.deepEqual(states(canceled), ["canceled", "canceled", "canceled"]);
  assert.deepEqual(states(started), ["started", "started", "started"]);
});

test("a player is taken to a rematch only if it starts while the page is open", () => {
  assert.ok(run(snapshot(finished), snapshot(offer), snapshot(started)).rematchStarted);
  assert.ok(run(snapshot(finished), request({ kind: "rematch", gameId: "g" }), snapshot(started)).rematchStarted);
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
  const error = new ConnectError("z9 is forbidden to X: it would make two fours", 9, {
    "error-reason": "FORBIDDEN_MOVE",
  });
  const rejected = update(sent, { type: "error", action: sent.pending[0], error });
  assert.deepEqual([rejected.pending, rejected.notice.text], [[], "a2 is forbidden to X: it would make two fours."]);
});
