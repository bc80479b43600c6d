import assert from "node:assert/strict";
import { test } from "node:test";
import { Variant } from "../src/gen/tictactoe/v1/tictactoe_pb";
import { installLines, referenceLine, runLine, testLine } from "../src/ladder/commands";
import { boardExpression } from "../src/ladder/python";

const tournamentId = "2q6w-wp6y-ffac-0f2g";
const setup = { pageUrl: new URL("http://club.example:8080/"), tournamentId, code: "" };
const run = `python3 bot.py --tournament http://club.example:8080/${tournamentId}`;

test("the package is installed in a virtual environment", () => {
  const install = "-m pip install http://club.example:8080/sdk/python.zip";
  assert.equal(installLines(setup), `python3 -m venv .venv\n. .venv/bin/activate\npython3 ${install}`);
  assert.equal(
    installLines({ ...setup, isWindows: true }),
    `py -m venv .venv\n.venv\\Scripts\\activate\npython ${install}`,
  );
});

test("the run command has the flags that the ladder and the server need", () => {
  assert.equal(runLine(setup), `${run} --name "Your name"`);
  assert.equal(runLine({ ...setup, hasRoster: true }), `${run} --code YOUR-CODE`);
  assert.equal(
    runLine({ ...setup, hasRoster: true, code: "k7m2-9xq4-h3vd-p8wt", needsSignupCode: true }),
    `${run} --code k7m2-9xq4-h3vd-p8wt --signup-code SIGNUP-CODE`,
  );
});

test("text that is not an entry code stays out of the run command", () => {
  for (const code of ["--help", "$(date)", "k7m2-9xq4-h3vd-p8wt; date", "k7m2-9xq4-h3vd-p8wt\ndate"]) {
    assert.equal(runLine({ ...setup, hasRoster: true, code }), `${run} --code YOUR-CODE`);
  }
});

test("a shell has nothing to interpret in a URL", () => {
  const linkOn = (page) => runLine({ ...setup, pageUrl: new URL(page) }).split(" ")[3];
  assert.equal(linkOn("http://host/a&b;$(c)'/"), `http://host/a%26b%3B%24%28c%29%27/${tournamentId}`);
  assert.equal(linkOn("http://[::1]:8080/"), `"http://[::1]:8080/${tournamentId}"`);
});

test("the test command has the tournament's board, and a server address without a path", () => {
  const rules = { size: 9, winLength: 5 };
  const flags = "--computer easy --games 4 --size 9 --win 5";
  assert.equal(testLine({ ...setup, rules }), `python3 bot.py http://club.example:8080 ${flags}`);
  assert.equal(
    testLine({ ...setup, rules: { ...rules, variant: Variant.EXACT }, needsSignupCode: true, isWindows: true }),
    `python bot.py http://club.example:8080 ${flags} --variant exact --signup-code SIGNUP-CODE`,
  );
  assert.equal(
    testLine({ ...setup, rules, pageUrl: new URL("https://[::1]/games/") }),
    `python3 bot.py "https://[::1]" ${flags}`,
  );
});

test("the reference is opened with the system's name for Python", () => {
  assert.equal(referenceLine(setup), "python3 -m pydoc tictactoe");
  assert.equal(referenceLine({ ...setup, isWindows: true }), "python -m pydoc tictactoe");
});

test("a position is written as the Python package prints it", () => {
  assert.equal(
    boardExpression({ size: 9, winLength: 5 }, [{ row: 4, col: 6 }, { col: 1 }]),
    "tictactoe.Board(9, 5, 'freestyle', moves=[(4, 6), (0, 1)])",
  );
  assert.equal(
    boardExpression({ size: 15, winLength: 5, variant: Variant.RENJU }, []),
    "tictactoe.Board(15, 5, 'renju', moves=[])",
  );
});
