// The game page's "More" dialog: the rules, the move list, downloads and the look of the board.

import { useRef, useState } from "preact/hooks";
import type { Game, Mark, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../lib/phrase";
import { PhraseText } from "../ui/phrase";
import { lookOf } from "./look";
import { NotationChoice, ViewChoice } from "./lookChoice";
import { MoveList } from "./moves";
import { PGNNote } from "./pgnNote";
import { maxSGFSize, sizeOf } from "./rules";
import { describeSteps } from "./swap2Words";
import { describeRules } from "./words";

/** Returns the file formats that can represent a game. */
function formatsFor(game: Game): string[] {
  const size = sizeOf(game);
  const sgf = size <= maxSGFSize ? ["sgf"] : [];
  const psq = game.rules?.winLength === Math.min(size, 5) ? ["psq"] : [];
  return [...sgf, ...psq, "jsonl", "csv", "pgn"];
}

export function More({ game, moves, step, mySide }: { game: Game; moves: Ply[]; step: number; mySide?: Mark }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const look = lookOf(game);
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
          <h2>
            {describeRules(game)
              .match(/[^ ,][^,]*,?/g)
              ?.map((rule) => [
                <span key={rule} class="rule">
                  {rule}
                </span>,
                " ",
              ])}
          </h2>
          {open && moves.length > 0 && (
            <div>
              {describeSteps(game, mySide).map((sentence) => (
                <div key={asText(sentence)} class="history">
                  <PhraseText phrase={sentence} />
                </div>
              ))}
              <MoveList moves={moves} look={look} step={step} />
            </div>
          )}
          {game.id && (
            <p class="downloads">
              <span>Download</span>
              {formatsFor(game).map((format) => (
                <a key={format} href={`./${game.id}.${format}`} download>
                  {format.toUpperCase()}
                </a>
              ))}
              <PGNNote rules={game.rules} />
            </p>
          )}
          <ViewChoice rules={look} />
          <NotationChoice rules={look} game={game} />
          <button type="submit">Close</button>
        </form>
      </dialog>
    </>
  );
}
