import { useRef } from "preact/hooks";
import { PGNNote } from "../game/pgnNote";
import { maxSGFSize } from "../game/rules";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { standingsCSV, withByteOrderMark } from "./csv";

export function Downloads({ t }: { t: Tournament }) {
  const fitsSGF = (t.settings?.rules?.size ?? 0) <= maxSGFSize;
  return (
    <p class="downloads">
      Download the games:
      {["csv", ...(fitsSGF ? ["sgf"] : []), "jsonl", "pgn"].map((format) => (
        <a key={format} href={`./${t.id}.${format}`} download>
          {format.toUpperCase()}
        </a>
      ))}
      <CSVButton file={`${t.id}-standings.csv`} text={() => standingsCSV(t)} label="Standings (CSV)" />
      <PGNNote rules={t.settings?.rules} />
    </p>
  );
}

/** A button that downloads `text` as a CSV file. The browser generates the file, so it has no address. */
export function CSVButton({ file, text, label }: { file: string; text(): string; label: string }) {
  const url = useRef("");
  function download(): void {
    URL.revokeObjectURL(url.current);
    url.current = URL.createObjectURL(new Blob([withByteOrderMark(text())], { type: "text/csv" }));
    const link = document.createElement("a");
    link.href = url.current;
    link.download = file;
    link.click();
  }
  return (
    <button type="button" class="link download" onClick={download}>
      {label}
    </button>
  );
}
