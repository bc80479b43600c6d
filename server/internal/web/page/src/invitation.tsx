import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { useTask } from "./hooks";
import { api, home, persist, timeoutMs } from "./server";

const isLocal = (url: URL): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);

/** Shows a waiting game's link, to copy or to scan. */
export function Invitation({ id }: { id: string }) {
  const [page, setPage] = useState(home);
  const [copied, setCopied] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const link = new URL(id, page);

  // The address by which we came serves a friend too, unless it is localhost.
  useTask(async (signal) => {
    const info = await persist(signal, () => api.getServerInfo({}, { signal, timeoutMs }));
    const better = info.pageUrl && (info.pageUrlIsPublic || (isLocal(home) && !isLocal(new URL(info.pageUrl))));
    if (better) setPage(new URL(info.pageUrl));
  });

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link.href);
      setCopied("Copied.");
    } catch {
      // Over plain HTTP there is no clipboard API, but the old way still works.
      setCopied(document.execCommand("copy") ? "Copied." : "The link is selected: copy it by hand.");
    }
  }

  return (
    <section class="invitation" aria-label="Invitation">
      <QRCode text={link.href} />
      <label class="field">
        Send your opponent this link
        <input ref={field} readOnly value={link.href} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="buttons">
        <button type="button" class="primary" onClick={copy}>
          Copy the link
        </button>
        <span role="status">{copied}</span>
      </div>
      {isLocal(link) && (
        <p class="quiet">
          It works on this machine only, until the server runs with <code>--http :{link.port || 80}</code>.
        </p>
      )}
    </section>
  );
}

function QRCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 3 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={modules.join("")} />
    </svg>
  );
}
