import assert from "node:assert/strict";
import { test } from "node:test";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { dueGames } from "../src/game/due";
import { Mark } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { toSlots, updateSlots, withoutSlot } from "../src/lib/slots";
import { game } from "./support/games";

const items = (ids) => [...ids].map((id) => ({ id }));
/** Shows an empty slot as "-", and an item that is gone as a capital letter. */
const show = (slots) => slots.map(({ item, gone }) => (gone ? item.id.toUpperCase() : (item?.id ?? "-"))).join("");

test("an update moves no item, and replaces one only after showing that it is gone", () => {
  let slots = toSlots(items("ab"), 3);
  const shown = ["cba", "dcb", "dcb", "d", "d"].map((ids) => {
    slots = updateSlots(slots, items(ids));
    return show(slots);
  });
  assert.deepEqual(shown, ["abc", "Abc", "dbc", "dBC", "d--"]);
});

test("an item for which there is no slot is reported, and adds none", () => {
  const slots = updateSlots(toSlots(items("a"), 1), items("ba"));
  assert.deepEqual([show(slots), withoutSlot(slots, items("ba"))], ["a", items("b")]);
});

test("the most urgent game is first, and a game in which the user has just moved is not due", () => {
  const due = (id, row, deadlineMs) => game(row, { id, deadline: timestampFromMs(deadlineMs) });
  const games = [due("slow", "...", 9000), due("theirs", "X..", 1000), due("fast", "XO.", 5000)];
  const ids = (seen) => dueGames(games, seen, ({ turn }) => turn === Mark.X).map(({ id }) => id);
  assert.deepEqual(ids(undefined), ["fast", "slow"]);
  assert.deepEqual(ids(due("fast", "XOX", 5000)), ["slow"]);
  assert.deepEqual(ids(due("fast", "X..", 5000)), ["fast", "slow"]);
});
