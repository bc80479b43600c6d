// Components for sharing a link with another device.

import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { isLocal } from "../api/server";

/** Copies `text`, which the caller has selected on the page. Returns whether it succeeded. */
async function copySelected(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The Clipboard API is not available over plain HTTP, but execCommand still works.
    return document.execCommand("copy");
  }
}

/**
 * Returns a function that selects `text` on the page and copies it, and a message about the outcome. The message is
 * empty once the text has changed. `failure` is the message for a browser that does not allow copying.
 */
export function useCopy(text: string, select: () => void, failure: string): [() => void, string] {
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  async function copy(): Promise<void> {
    select();
    setOutcome({ text, message: (await copySelected(text)) ? "Copied." : failure });
  }
  return [copy, outcome?.text === text ? outcome.message : ""];
}

export function selectContents(element: Element | null): void {
  if (element) getSelection()?.selectAllChildren(element);
}

export function Copyable({ label, what, text }: { label: string; what: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copy, outcome] = useCopy(text, () => field.current?.select(), `The ${what} is selected. Copy it manually.`);
  return (
    <>
      <label class="field">
        {label}
        <input ref={field} readOnly autocomplete="off" value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="buttons">
        <button type="button" class="primary" onClick={copy}>
          Copy {what}
        </button>
        <span role="status">{outcome}</span>
      </div>
    </>
  );
}

export function LocalOnly({ link }: { link: URL }) {
  return (
    isLocal(link) && (
      <p class="quiet">
        This link works only on this device. To use it on other devices, restart the server with{" "}
        <code>--http :{link.port || 80}</code>.
      </p>
    )
  );
}

export function QRCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 3 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code for the link">
      <path d={modules.join("")} />
    </svg>
  );
}
