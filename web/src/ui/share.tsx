// Components for sharing a link with another device.

import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { isLocal } from "../api/server";

/** Copies `text`, which the caller has selected on the page. Returns whether it succeeded. */
export async function copySelected(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The Clipboard API is not available over plain HTTP, but execCommand still works.
    return document.execCommand("copy");
  }
}

export function Copyable({ label, what, text }: { label: string; what: string; text: string }) {
  // The outcome is shown only beside the text that was copied.
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  const setCopied = (message: string) => setOutcome({ text, message });
  const field = useRef<HTMLInputElement>(null);

  async function copy(): Promise<void> {
    field.current?.select();
    setCopied((await copySelected(text)) ? "Copied." : `The ${what} is selected. Copy it manually.`);
  }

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
        <span role="status">{outcome?.text === text && outcome.message}</span>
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
