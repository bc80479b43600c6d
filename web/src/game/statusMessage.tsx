import { asText } from "../lib/phrase";
import { PhraseText } from "../ui/phrase";
import type { Status } from "./status";

/** The number of characters that always fit in the message's three lines. A longer message gets a smaller font. */
const maxShortMessage = 110;

/** The instructions for Swap2 are known to fit, although the longest has this many characters. */
const maxShortInstruction = 120;

export function StatusMessage({ status: { alerts, facts, emphasized, isInstruction } }: { status: Status }) {
  const length = [...alerts, ...facts.map(asText)].join(" ").length;
  const isLong = length > (isInstruction ? maxShortInstruction : maxShortMessage);
  return (
    <p
      class={`message ${isLong ? "long" : ""} ${isInstruction ? "instruction" : ""}`}
      aria-live="polite"
      aria-atomic="true"
    >
      {alerts.map((text) => (
        <span key={text} role="alert">
          {text}{" "}
        </span>
      ))}
      {facts.map((fact) => {
        const Tag = fact === emphasized ? "strong" : "span";
        return (
          <Tag key={asText(fact)}>
            <PhraseText phrase={[...fact, " "]} />
          </Tag>
        );
      })}
    </p>
  );
}
