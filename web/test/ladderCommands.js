import assert from "node:assert/strict";
import { test } from "node:test";
import { installLines, runLine } from "../src/ladder/commands";

const ladderId = "2q6w-wp6y-ffac-0f2g";
const setup = { pageUrl: new URL("http://club.example:8080/"), ladderId, code: "" };
const run = `python3 bot.py --tournament http://club.example:8080/${ladderId}`;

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
  assert.equal(linkOn("http://host/a&b;$(c)'/"), `http://host/a%26b%3B%24%28c%29%27/${ladderId}`);
  assert.equal(linkOn("http://[::1]:8080/"), `"http://[::1]:8080/${ladderId}"`);
});
