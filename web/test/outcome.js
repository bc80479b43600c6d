import assert from "node:assert/strict";
import { test } from "node:test";
import { detail } from "../src/game/words";
import { EndReason, GameStatus, Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { contrastRuling, describeLastGame, rulingHeadline } from "../src/tournament/outcome";
import { game, resigned, text } from "./support/games";

const { UNSPECIFIED, X_WON, O_WON, DRAW, CANCELLED } = GameStatus;
const wonByO = game("XO.", { ...resigned, x: { id: "1", name: "Ben" }, o: { id: "2", name: "Cy" } });

test("the line about the last game gives the ruling before the result as played", () => {
  for (const [side, ruling, want] of [
    [Mark.X, UNSPECIFIED, "You lost. You (X) resigned."],
    [Mark.X, X_WON, "The organizer ruled that you won. As played: You lost."],
    [Mark.O, X_WON, "The organizer ruled that you lost. As played: You won."],
    [Mark.O, DRAW, "The organizer ruled that it is a draw. As played: You won."],
    [Mark.O, CANCELLED, "The organizer voided it, so neither player gets a point. As played: You won."],
  ]) {
    assert.equal(describeLastGame(wonByO, side, ruling), `Your last game: ${want}`);
  }
});

test("a game's page has the ruling as its headline, and labels the result as played", () => {
  const headlines = (side) => [X_WON, O_WON, DRAW, CANCELLED].map((ruling) => rulingHeadline(wonByO, ruling, side));
  assert.deepEqual(headlines(), ["Ruling: X won", "Ruling: O won", "Ruling: Draw", "Ruling: Voided"]);
  assert.deepEqual(headlines(Mark.O), ["Ruling: X won", "Ruling: You won", "Ruling: Draw", "Ruling: Voided"]);
  assert.equal(text(contrastRuling(wonByO, X_WON)), "The organizer ruled that Ben (X) won. As played: Cy (O) won.");
  assert.deepEqual(contrastRuling(wonByO, UNSPECIFIED), []);
});

test("a withdrawal is described in words that are also true of a removal", () => {
  const ended = { ...wonByO, endReason: EndReason.WITHDRAWAL };
  assert.equal(text(detail(ended, Mark.X)), "You (X) left the tournament or were removed from it.");
  assert.equal(text(detail(ended, Mark.O)), "Ben (X) left the tournament or was removed from it.");
  assert.equal(text(detail(ended)), "Ben (X) left the tournament or was removed from it.");
});

test("an illegal move is described without a cell if the record does not name one", () => {
  const ended = { ...wonByO, endReason: EndReason.ILLEGAL_MOVE };
  assert.equal(text(detail(ended)), "Ben (X) made an illegal move.");
  assert.equal(text(detail({ ...ended, illegalMove: { row: 1, col: 2 } })), "Ben (X) made an illegal move at b3.");
});
