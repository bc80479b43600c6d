import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { toCSV } from "./csv";

const maxSGFSize = 52;

export function Downloads({ t }: { t: Tournament }) {
  const fitsSGF = (t.settings?.rules?.size ?? 0) <= maxSGFSize;
  const standings = () => [
    ["rank", "name", "points", "wins", "draws", "losses", "tie_break", "elo", "elo_margin", "withdrawn"],
    ...t.standings.map((s) => [
      s.rank,
      s.player?.name,
      s.points,
      s.wins,
      s.draws,
      s.losses,
      s.tieBreak,
      s.elo,
      s.eloMargin,
      s.withdrawn,
    ]),
  ];
  return (
    <p class="downloads">
      Download the games:
      {["csv", ...(fitsSGF ? ["sgf"] : []), "jsonl", "pgn"].map((format) => (
        <a key={format} href={`./${t.id}.${format}`} download>
          {format.toUpperCase()}
        </a>
      ))}
      <CSVLink file={`${t.id}-standings.csv`} rows={standings} label="Standings (CSV)" />
    </p>
  );
}

/** A link that downloads `rows` as a CSV file, which is generated in the browser. */
export function CSVLink({ file, rows, label }: { file: string; rows(): unknown[][]; label: string }) {
  function fill(event: MouseEvent): void {
    const link = event.currentTarget as HTMLAnchorElement;
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([toCSV(rows())], { type: "text/csv" }));
  }
  return (
    <a href={`./${file}`} download={file} onClick={fill}>
      {label}
    </a>
  );
}
