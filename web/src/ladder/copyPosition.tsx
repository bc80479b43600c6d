// The control with which a bot's author takes a position from a replay into their code.

import { useRef, useState } from "preact/hooks";
import type { Game, Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { copySelected } from "../ui/share";
import { boardExpression } from "./python";

/** `moves` are the moves on the board. They are unset until they have loaded. */
export function CopyPosition({ game, moves }: { game: Game; moves?: Ply[] }) {
  const text = moves && boardExpression(game.rules, moves);
  // The outcome is shown only beside the text that was copied.
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  const code = useRef<HTMLElement>(null);
  async function copy(): Promise<void> {
    if (!text || !code.current) return;
    getSelection()?.selectAllChildren(code.current);
    setOutcome({ text, message: (await copySelected(text)) ? "Copied." : "Copy it manually." });
  }
  return (
    <p class="copy-position quiet">
      <button type="button" class="link" aria-disabled={!text} onClick={copy}>
        Copy position for Python
      </button>
      <code ref={code}>{text}</code>
      <span role="status">{outcome?.text === text && outcome?.message}</span>
    </p>
  );
}
