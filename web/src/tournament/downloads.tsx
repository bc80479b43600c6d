import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { standingsCSV, withByteOrderMark } from "./csv";

const maxSGFSize = 52;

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
      <CSVLink file={`${t.id}-standings.csv`} text={() => standingsCSV(t)} label="Standings (CSV)" />
    </p>
  );
}

/** A link that downloads `text` as a CSV file, which is generated in the browser. */
export function CSVLink({ file, text, label }: { file: string; text(): string; label: string }) {
  function fill(event: MouseEvent): void {
    const link = event.currentTarget as HTMLAnchorElement;
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([withByteOrderMark(text())], { type: "text/csv" }));
  }
  return (
    <a href={`./${file}`} download={file} onClick={fill}>
      {label}
    </a>
  );
}
