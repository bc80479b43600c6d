// The control with which a bot's author takes a position from a replay into their code.

import { useRef } from "preact/hooks";
import type { Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { selectContents, useCopy } from "../ui/share";
import { boardExpression } from "./python";

/** `moves` are the moves on the board. They are unset until they have loaded. */
export function CopyPosition({ game, moves }: { game: Game; moves?: Ply[] }) {
  const text = moves ? boardExpression(game.rules, moves) : "";
  const code = useRef<HTMLElement>(null);
  const [copy, outcome] = useCopy(text, () => selectContents(code.current), "Copy it manually.");
  return (
    <p class="copy-position quiet">
      <button type="button" class="link" aria-disabled={!text} onClick={text ? copy : undefined}>
        Copy position for Python
      </button>
      <code ref={code}>{text}</code>
      <span role="status">{outcome}</span>
    </p>
  );
}
