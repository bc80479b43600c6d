// The instructions for entering a bot.

import { useRef, useState } from "preact/hooks";
import { isPrivate, usePublicPageUrl } from "../api/server";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { Choice } from "../ui/fields";
import { copySelected, LocalOnly } from "../ui/share";
import { describePlaceholders, exampleBot, installLines, runLine } from "./commands";

const systems = [
  { value: false, label: "macOS or Linux" },
  { value: true, label: "Windows" },
];

export function Newcomer({ t, code }: { t: Tournament; code: string }) {
  const pageUrl = usePublicPageUrl();
  const [isWindows, setIsWindows] = useState(navigator.userAgent.includes("Windows"));
  const setup = { pageUrl, ladderId: t.id, hasRoster: t.hasRoster, code, needsSignupCode: isPrivate, isWindows };
  return (
    <section class="newcomer stack" aria-label="Enter a bot" tabIndex={-1}>
      <h2>
        Enter a bot <small>in Python</small>
      </h2>
      <Choice legend="Your system" options={systems} value={isWindows} onChange={setIsWindows} />
      <Lines title="1. Install the package." what="the install commands" text={installLines(setup)} />
      <Lines title="2. Save this as bot.py." what="the bot" text={exampleBot} />
      <Lines title="3. Run it, and leave it running." what="the run command" text={runLine(setup)} />
      <p class="quiet">{describePlaceholders(setup)}</p>
      <LocalOnly link={pageUrl} />
    </section>
  );
}

function Lines({ title, what, text }: { title: string; what: string; text: string }) {
  // The outcome is shown only beside the text that was copied.
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  const block = useRef<HTMLPreElement>(null);
  async function copy(): Promise<void> {
    if (block.current) getSelection()?.selectAllChildren(block.current);
    setOutcome({ text, message: (await copySelected(text)) ? "Copied." : "Copy the selection manually." });
  }
  return (
    <div class="lines">
      <p>{title}</p>
      <small role="status">{outcome?.text === text && outcome.message}</small>
      <button type="button" aria-label={`Copy ${what}`} onClick={copy}>
        Copy
      </button>
      <pre ref={block}>
        {text.split("\n").map((line) => (
          <div key={line}>{line}</div>
        ))}
      </pre>
    </div>
  );
}
