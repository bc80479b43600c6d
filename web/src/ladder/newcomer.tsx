// The instructions for entering a bot.

import { useRef, useState } from "preact/hooks";
import { isPrivate, useHasComputer, usePublicPageUrl } from "../api/server";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { codeInField } from "../tournament/entryCode";
import { Choice } from "../ui/fields";
import { LocalOnly, selectContents, useCopy } from "../ui/share";
import { describePlaceholders, exampleBot, installLines, referenceLine, runLine, testLine } from "./commands";

const systems = [
  { value: false, label: "macOS or Linux" },
  { value: true, label: "Windows" },
];

interface Props {
  t: Tournament;
  /** The text in the entry code field. */
  code: string;
}

export function Newcomer({ t, code }: Props) {
  return (
    <section class="newcomer stack" aria-label="Enter a bot" tabIndex={-1}>
      <h2>
        Enter a bot <small>in Python</small>
      </h2>
      <Steps t={t} code={code} />
    </section>
  );
}

/** The same instructions, for a page on which many entrants are people. */
export function CollapsedNewcomer({ t, code }: Props) {
  return (
    <details>
      <summary>Enter a bot instead</summary>
      <div class="newcomer stack">
        <Steps t={t} code={code} />
      </div>
    </details>
  );
}

function Steps({ t, code }: Props) {
  const pageUrl = usePublicPageUrl();
  const hasComputer = useHasComputer();
  const [isWindows, setIsWindows] = useState(navigator.userAgent.includes("Windows"));
  const setup = {
    pageUrl,
    tournamentId: t.id,
    rules: t.settings?.rules,
    hasRoster: t.hasRoster,
    code: codeInField(code),
    needsSignupCode: isPrivate,
    isWindows,
  };
  const runTitle = `${hasComputer ? 4 : 3}. Enter it, and leave it running.`;
  return (
    <>
      <Choice legend="Your system" options={systems} value={isWindows} onChange={setIsWindows} />
      <Lines title="1. Install the package." what="the install commands" text={installLines(setup)} />
      <Lines title="2. Save this as bot.py." what="the bot" text={exampleBot} />
      {hasComputer && <Lines title="3. Test it against the computer." what="the test command" text={testLine(setup)} />}
      <Lines title={runTitle} what="the run command" text={runLine(setup)} />
      <p class="quiet">{describePlaceholders(setup)}</p>
      <p class="quiet">
        To improve your bot, read the package's reference: <code>{referenceLine(setup)}</code>
      </p>
      <LocalOnly link={pageUrl} />
    </>
  );
}

function Lines({ title, what, text }: { title: string; what: string; text: string }) {
  const block = useRef<HTMLPreElement>(null);
  const [copy, outcome] = useCopy(text, () => selectContents(block.current), "Copy the selection manually.");
  return (
    <div class="lines">
      <p>{title}</p>
      <small role="status">{outcome}</small>
      <button type="button" aria-label={`Copy ${what}`} onClick={copy}>
        Copy
      </button>
      <pre ref={block}>
        {text.split("\n").map((line) => (
          <div key={line}>
            {line.split(/( )/).map((word) => (word.startsWith("-") ? <span key={word}>{word}</span> : word))}
          </div>
        ))}
      </pre>
    </div>
  );
}
