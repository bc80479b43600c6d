import assert from "node:assert/strict";
import { test } from "node:test";
import { codeInLink, isCodeOrLink, personalLink } from "../src/tournament/entryCode";

const code = "k7m2-9xq4-h3vd-p8wt";
const tournamentLink = "https://games.example/hh2q-ttxp-r1wr-2sd1";
const link = personalLink(tournamentLink, code);

test("the code is read from a personal link, even if text surrounds the link", () => {
  assert.equal(link, `${tournamentLink}#code=${code}`);
  for (const text of [link, `#code=${code}`, `Your link is <${link}>.`]) assert.equal(codeInLink(text), code);
  for (const text of [code, tournamentLink, "#key=ttt_A", ""]) assert.equal(codeInLink(text), undefined);
});

test("a code or a link is not accepted as a name, but a hyphenated name is", () => {
  for (const text of [code, code.toUpperCase(), `Ada ${code}`, link, tournamentLink, "#code=k7m2"]) {
    assert.equal(isCodeOrLink(text), true, text);
  }
  for (const text of ["Ada", "Anna-Lena-Mari-Rose", "bot-2000", ""]) assert.equal(isCodeOrLink(text), false, text);
});
