import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { ConnectError } from "@connectrpc/connect";
import { initial, needsHistory, rematchState, update } from "../src/game/model";
import { detail, headline, players, sending } from "../src/game/words";
import { EndReason, GameSchema, GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../src/lib/phrase";

const [ada, bo] = [
  { id: "1", name: "Guest" },
  { id: "2", name: "Guest" },
];

/** Returns a game with marks in its top row, such as "XO.". */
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
const withdrawn = { ...offer, version: 2, status: GameStatus.CANCELLED };
const begun = game("...", { id: "next", x: bo, o: ada });

const run = (...events) => events.reduce(update, initial());
const see = (game, more) => ({ type: "snapshot", game, arrived: 10, ...more });
const choose = (col, unsure) => ({ type: "choose", spot: { row: 0, col }, mine: Mark.X, unsure });
const request = (action) => ({ type: "request", action });
const refuse = (action, reason) => ({
  type: "refusal",
  action,
  error: new ConnectError("no", 9, { "error-reason": reason }),
});
const text = (phrase) => asText(phrase).replace(/[\u2068\u2069]/g, "");

test("a second move is refused in words while the first is on its way", () => {
  const model = run(see(game("...")), choose(0), choose(1));
  assert.equal(sending(model.pending, 3), "Sending a1…");
  assert.match(model.notice.text, /a1 is still being sent/);
});

test("a resignation waits behind a move, once", () => {
  const resign = request({ kind: "resign" });
  const model = run(see(game("...")), choose(0), resign, resign);
  assert.equal(sending(model.pending, 3), "Sending a1, then your resignation…");
  assert.deepEqual(update(model, see(game("X.."))).pending, [resign.action]);
});

test("the stream settles a move whose reply is late, and that reply changes nothing", () => {
  const sent = run(see(game("...")), choose(0));
  const late = { type: "answer", action: sent.pending[0], game: game("X.."), arrived: 11 };
  const model = [see(game("XO.")), choose(2), late].reduce(update, sent);
  assert.equal(model.game.rows[0], "XO.");
  assert.deepEqual(model.pending, [{ kind: "move", spot: { row: 0, col: 2 }, moveNumber: 3 }]);
});

test("a move that is not made is told of, whichever news comes first", () => {
  const sent = run(see(game("...")), choose(0));
  const news = [refuse(sent.pending[0], "GAME_OVER"), see(game("...", resigned))];
  for (const events of [news, [...news].reverse()]) {
    const model = events.reduce(update, sent);
    assert.deepEqual(
      [model.pending, model.notice.text],
      [[], "Your move a1 was not played: the game changed before it reached the server."],
    );
  }
});

test("a finger aims, only at an empty cell, and then confirms", () => {
  const aimed = run(see(game("XO.")), choose(2, true));
  assert.deepEqual([aimed.aim, aimed.pending], [{ row: 0, col: 2 }, []]);
  assert.equal(update(aimed, choose(2, true)).pending.length, 1);
  assert.equal(update(aimed, { type: "aim" }).aim, undefined);
  const taken = update(aimed, choose(1, true));
  assert.deepEqual([taken.aim, taken.notice.text], [undefined, "That cell is taken."]);
});

test("a refusal of the moment goes when the game moves on", () => {
  const early = run(see(game("X..")), choose(1));
  assert.equal(early.notice.text, "It is not your turn.");
  assert.equal(update(early, see(game("XO."))).notice, undefined);
});

test("an earlier version is taken only from a stream that was opened later", () => {
  const model = run(see(game("XO.")));
  assert.equal(update(model, see(game("X.."), { asked: 9 })).game.version, 4);
  assert.equal(update(model, see(game("X.."), { asked: 11 })).game.version, 3);
});

test("a deadline belongs to the version that it follows", () => {
  const moved = run(see(game("X..")), { type: "deadline", game: game("X.."), deadlineMs: 7 });
  assert.equal(update(moved, { type: "deadline", game: game("..."), deadlineMs: 8 }).deadlineMs, 7);
  assert.equal(update(moved, see(game("XO."))).deadlineMs, undefined);
});

test("each party sees where a rematch stands", () => {
  const states = (next) => [Mark.X, Mark.O, undefined].map((mine) => rematchState(finished, next, mine));
  assert.deepEqual(states(offer), ["sent", "received", "pending"]);
  assert.deepEqual(states(withdrawn), ["calledOff", "calledOff", "calledOff"]);
  assert.deepEqual(states(begun), ["begun", "begun", "begun"]);
});

test("a player is taken to a rematch only if it begins before their eyes", () => {
  assert.ok(run(see(finished), see(offer), see(begun)).nextBegan);
  assert.ok(run(see(finished), request({ kind: "rematch", gameId: "g" }), see(begun)).nextBegan);
  assert.ok(!run(see(finished), see(begun), see(offer)).nextBegan);
});

test("calling off too late is told of", () => {
  const action = { kind: "callOff", gameId: "next" };
  for (const news of [see(begun), refuse(action, "GAME_FULL")]) {
    const model = run(see(finished), see(offer), request(action), news);
    assert.deepEqual(model.pending, []);
    assert.match(model.notice.text, /too late/);
  }
});

test("a result names the sides, and says you", () => {
  const told = (mine) => `${text(headline(finished, mine))}. ${text(detail(finished, mine))}`;
  assert.equal(told(Mark.X), "Guest (O) won. You (X) resigned.");
  assert.equal(told(Mark.O), "You won. Guest (X) resigned.");
  assert.equal(text([...players(withdrawn), ": ", ...headline(withdrawn)]), "Guest: Rematch canceled");
  assert.equal(text(headline(offer)), "Rematch offered");
});

test("the move list follows the snapshots, and asks for a history after a gap", () => {
  const ply = (col) => ({ row: 0, col, mark: col % 2 ? Mark.O : Mark.X });
  const after = (row) => see(game(row, { lastMove: ply(row.replaceAll(".", "").length - 1) }));
  const cols = (model) => model.moves.map(({ col }) => col);
  const whole = run(see(game("...")), after("X.."), after("X.."), after("XO."));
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

test("an offer of a draw rides on one move", () => {
  const model = run(see(game("...")), { type: "offering", offering: true }, choose(0));
  assert.deepEqual([model.pending[0].offerDraw, model.offering], [true, false]);
});

test("a forbidden cell is left for the server to explain, unless that would lose", () => {
  const forbiddenCells = [{ row: 0, col: 1 }];
  const strict = run(see(game("...", { forbiddenCells, rules: { strict: true } })), choose(1));
  assert.deepEqual([strict.pending, strict.notice.text], [[], "Renju rules do not allow X to play in that cell."]);

  const sent = run(see(game("...", { forbiddenCells })), choose(1));
  const error = new ConnectError("z9 is forbidden to X: it would make two fours", 9, {
    "error-reason": "FORBIDDEN_MOVE",
  });
  const refused = update(sent, { type: "refusal", action: sent.pending[0], error });
  assert.deepEqual([refused.pending, refused.notice.text], [[], "a2 is forbidden to X: it would make two fours."]);
});
