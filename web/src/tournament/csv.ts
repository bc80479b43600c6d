// A tournament's standings and entry codes as CSV that is safe to open in a spreadsheet. The terminal writes the same
// files, and both are tested against cmd/tictactoe/internal/cli/tournament/testdata/csv.json.

import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { personalLink } from "./entryCode";
import { isLadder, namedPlaces } from "./state";

type Row = (string | number | boolean | undefined)[];

/** Replaces control characters, and adds an apostrophe wherever a spreadsheet could see the start of a formula. */
function escapeField(field: string, safeStart: RegExp): string {
  const safe = field.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "?").replace(/;([\p{Z}"]*[-=+@])/gu, ";'$1");
  return safe === "" || safeStart.test(safe) ? safe : `'${safe}`;
}

/** Escapes text that a spreadsheet could interpret as a formula, a number or a date. */
const textCell = (text: string): string => escapeField(text, /^\p{L}/u);

/** Escapes only formulas. An ID such as 00417 stays as it is, so that it still matches the same ID in a gradebook. */
const idCell = (id: string): string => escapeField(id, /^[\p{L}\p{N}#_]/u);

function quote(value: Row[number]): string {
  const text = `${value ?? ""}`;
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const format = (rows: Row[]): string => rows.map((row) => `${row.map(quote).join(",")}\n`).join("");

/** Takes rows whose last column is the ID, and drops that column unless the roster has IDs. */
function dropUnusedIdColumn(t: Tournament, rows: Row[]): Row[] {
  const hasIds = t.roster.some(({ externalId }) => externalId);
  return hasIds ? rows : rows.map((row) => row.slice(0, -1));
}

/** Adds a byte order mark unless the text is all ASCII. Without one, Excel reads a file in a legacy encoding. */
export const withByteOrderMark = (text: string): string => (/\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);

/** Returns a row for each person on the roster. `link` is the link to the tournament's page. */
export function codesCSV(t: Tournament, link: string): string {
  const rows = dropUnusedIdColumn(t, [
    ["name", "code", "link", "personal_link", "id"],
    ...namedPlaces(t).map(({ name, entryCode, externalId }) => [
      textCell(name),
      idCell(entryCode),
      link,
      personalLink(link, entryCode),
      idCell(externalId),
    ]),
  ]);
  return format(rows);
}

const standingsHeader = [
  "rank",
  "name",
  "points",
  "wins",
  "draws",
  "losses",
  "tie_break",
  "elo",
  "elo_margin",
  "withdrawn",
  "status",
  "timeouts",
  "illegal_moves",
  "program_failures",
  "rulings",
  "forfeit_wins",
  "forfeit_losses",
  "id",
];

/** Returns a row for each entrant, followed by a row for each person on the roster who has not joined. */
export function standingsCSV(t: Tournament): string {
  const places = namedPlaces(t);
  const ids = new Map(places.map(({ playerId, externalId }) => [playerId, externalId]));
  const entered = new Set(t.standings.map(({ player }) => player?.id));
  const absent = { points: 0, wins: 0, draws: 0, losses: 0, timeouts: 0, illegalMoves: 0, programFailures: 0 };
  const rows = dropUnusedIdColumn(t, [
    standingsHeader,
    ...t.standings.map((s) => standingRow(s, s.player?.name, statusOf(s), ids.get(s.player?.id ?? ""))),
    ...places
      .filter(({ playerId }) => !entered.has(playerId))
      .map(({ name, externalId }) => standingRow(absent, name, "not entered", externalId)),
  ]);
  return format(isLadder(t) ? withRatingColumns(t, rows) : rows);
}

/** Extends the rows of a ladder's standings. The cells are empty for people who have not joined. */
function withRatingColumns(t: Tournament, rows: Row[]): Row[] {
  const ratings = [
    ["rating", "rating_deviation", "provisional"],
    ...t.standings.map((s) => [tenths(s.rating), tenths(s.ratingDeviation), s.provisional]),
  ];
  return rows.map((row, index) => [...row, ...(ratings[index] ?? ["", "", ""])]);
}

function standingRow(s: Partial<Standing>, name: string | undefined, status: string, id = ""): Row {
  return [
    s.rank,
    textCell(name ?? ""),
    s.points,
    s.wins,
    s.draws,
    s.losses,
    s.tieBreak ?? 0,
    tenths(s.elo),
    tenths(s.eloMargin),
    s.withdrawn ?? false,
    status,
    s.timeouts,
    s.illegalMoves,
    s.programFailures,
    s.rulingCount ?? 0,
    s.forfeitWins ?? 0,
    s.forfeitLosses ?? 0,
    idCell(id),
  ];
}

function statusOf({ removed, withdrawn, paused }: Standing): string {
  if (removed) return "removed";
  if (withdrawn) return "withdrawn";
  return paused ? "paused" : "active";
}

const tenths = (n: number | undefined): number | undefined => (n === undefined ? n : Math.round(n * 10) / 10);
