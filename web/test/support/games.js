// Games and events for the tests of the game page's model.

import { create } from "@bufbuild/protobuf";
import { ConnectError } from "@connectrpc/connect";
import { initial, update } from "../../src/game/model";
import { EndReason, GameSchema, GameStatus, Mark } from "../../src/gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../../src/lib/phrase";

export const [ada, bo] = [
  { id: "1", name: "Guest" },
  { id: "2", name: "Guest" },
];

/** Returns a game with the given top row, such as "XO.". */
export function game(row, more = {}) {
  const moveCount = row.replaceAll(".", "").length;
  const turn = moveCount % 2 ? Mark.O : Mark.X;
  const status = GameStatus.IN_PROGRESS;
  const lastMove = moveCount > 0 ? { row: 0, col: moveCount - 1, mark: moveCount % 2 ? Mark.X : Mark.O } : undefined;
  const fields = { id: "g", version: 2 + moveCount, rows: [row, "...", "..."], moveCount, turn, status, x: ada, o: bo };
  return create(GameSchema, { ...fields, lastMove, ...more });
}

export const resigned = { version: 9, turn: 0, status: GameStatus.O_WON, endReason: EndReason.RESIGNATION };
export const finished = game("XO.", { ...resigned, rematchGameId: "next", rematchOfferCount: 1 });
export const offer = game("...", { id: "next", version: 1, turn: 0, x: undefined, o: ada, seatReserved: true });
export const canceled = { ...offer, version: 2, status: GameStatus.CANCELLED, endReason: EndReason.RESIGNATION };
export const started = game("...", { id: "next", x: bo, o: ada });

export const run = (...events) => events.reduce(update, initial());
export const snapshot = (game, more) => ({ type: "snapshot", game, arrived: 10, ...more });
export const choose = (col, needsConfirmation) => ({
  type: "choose",
  cell: { row: 0, col },
  mySide: Mark.X,
  needsConfirmation,
});
export const request = (action) => ({ type: "request", action });
export const reject = (action, reason) => ({
  type: "error",
  action,
  error: new ConnectError("no", 9, { "error-reason": reason }),
});
/** Removes the Unicode isolates that surround names. */
export const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
export const text = (phrase) => plain(asText(phrase));
