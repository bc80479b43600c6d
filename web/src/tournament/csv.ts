// Formats a table as CSV that is safe to open in a spreadsheet.

const isEntryCode = (text: string): boolean => /^([0-9a-z]{4}-){3}[0-9a-z]{4}$/.test(text);

/**
 * Adds an apostrophe before text that a spreadsheet could interpret as a formula, a number or a date. The server's CSV
 * files do the same.
 */
function escapeText(text: string): string {
  const safe = text.replace(/;([\s"]*[-=+@])/g, ";'$1");
  return safe === "" || /^\p{L}/u.test(safe) || isEntryCode(safe) ? safe : `'${safe}`;
}

function cell(value: unknown): string {
  const text = typeof value === "string" ? escapeText(value) : `${value ?? ""}`;
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const toCSV = (rows: unknown[][]): string => rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
