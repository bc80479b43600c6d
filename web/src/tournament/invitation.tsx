import { isPrivate, usePublicPageUrl } from "../api/server";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { Copyable, LocalOnly, QRCode } from "../ui/share";

export function Invitation({ t }: { t: Tournament }) {
  const link = new URL(t.id, usePublicPageUrl());
  return (
    <section class="card stack" aria-label="Invitation">
      <QRCode text={link.href} />
      <Copyable label="Players and bots can join with this link" what="link" text={link.href} />
      {t.hasRoster && <p>Each entrant also needs their own entry code from the organizer.</p>}
      {isPrivate && <p>This server is private, so new players also need the signup code.</p>}
      <LocalOnly link={link} />
    </section>
  );
}
