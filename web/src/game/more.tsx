// The game page's "More" dialog: the rules, the move list, downloads and the notation setting.

import { useRef, useState } from "preact/hooks";
import type { Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { Choice } from "../ui/fields";
import { MoveList } from "./moves";
import { chooseNotation, type Notation, notation } from "./notation";
import { sizeOf } from "./rules";
import { describeRules } from "./words";

const notations: { value: Notation; label: string; hint: string }[] = [
  { value: "default", label: "Letters for rows", hint: "a1 is top left" },
  { value: "gomoku", label: "Letters for columns", hint: "a1 is bottom left" },
];

export function NotationChoice() {
  return <Choice legend="Notation" options={notations} value={notation.use()} onChange={chooseNotation} />;
}

/** Returns the file formats that can represent a game. */
function formatsFor(game: Game): string[] {
  const size = sizeOf(game);
  const fits = { sgf: size <= 52, psq: game.rules?.winLength === Math.min(size, 5), jsonl: true, csv: true, pgn: true };
  return Object.entries(fits).flatMap(([format, doesFit]) => (doesFit ? [format] : []));
}

export function More({ game, moves, step }: { game: Game; moves: Ply[]; step: number }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  function show(): void {
    dialog.current?.showModal();
    setOpen(true);
  }
  return (
    <>
      <button type="button" class="link" onClick={show}>
        More
      </button>
      <dialog ref={dialog} class="more" closedby="any" onClose={() => setOpen(false)} aria-label="Game details">
        <form method="dialog" class="stack">
          <h2>{describeRules(game)}</h2>
          {open && moves.length > 0 && <MoveList moves={moves} size={sizeOf(game)} step={step} />}
          <p class="downloads">
            Download
            {formatsFor(game).map((format) => (
              <a key={format} href={`./${game.id}.${format}`} download>
                {format.toUpperCase()}
              </a>
            ))}
          </p>
          <NotationChoice />
          <button type="submit">Close</button>
        </form>
      </dialog>
    </>
  );
}
