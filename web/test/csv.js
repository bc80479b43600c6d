import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import vectors from "../../cmd/tictactoe/internal/cli/tournament/testdata/csv.json";
import { TournamentSchema } from "../src/gen/tictactoe/v1/tournament_pb";
import { codesCSV, standingsCSV, withByteOrderMark } from "../src/tournament/csv";

for (const { name, tournament, link, standings, codes } of vectors) {
  test(`the CSV files match the terminal's: ${name}`, () => {
    const t = fromJson(TournamentSchema, tournament);
    assert.deepEqual(standingsCSV(t).split("\n"), [...standings, ""]);
    assert.deepEqual(codesCSV(t, link).split("\n"), [...codes, ""]);
  });
}

test("a download gets a byte order mark only if it is not ASCII", () => {
  assert.equal(withByteOrderMark("Zoe\n"), "Zoe\n");
  assert.equal(withByteOrderMark("Zoë\n"), "\ufeffZoë\n");
});
