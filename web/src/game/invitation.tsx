import { isPrivate, usePublicPageUrl } from "../api/server";
import { Copyable, LocalOnly, QRCode } from "../ui/share";

/** Shows a waiting game's link, to copy or to scan. */
export function Invitation({ id }: { id: string }) {
  const link = new URL(id, usePublicPageUrl());
  return (
    <section class="card stack" aria-label="Invitation">
      <QRCode text={link.href} />
      <Copyable label="Send your opponent this link" what="link" text={link.href} />
      {isPrivate && <p>This server is private, so new players also need the signup code.</p>}
      <LocalOnly link={link} />
    </section>
  );
}
