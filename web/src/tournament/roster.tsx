// The organizer's list of entry codes and personal links.

import { useEffect, useRef, useState } from "preact/hooks";
import { usePublicPageUrl } from "../api/server";
import type { Place, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { Copyable, LocalOnly, QRCode } from "../ui/share";
import { codesCSV } from "./csv";
import { CSVButton } from "./downloads";
import { personalLink } from "./entryCode";
import { namedPlaces } from "./state";

/** The list is collapsed by default, because the page might be shown on a projector. */
export function Roster({ t }: { t: Tournament }) {
  const link = new URL(t.id, usePublicPageUrl()).href;
  const [shown, setShown] = useState<Place>();
  const entries = namedPlaces(t);
  const isLoaded = t.roster.length > 0; // The roster comes only in a reply to a call with the organizer's token.
  return (
    <details>
      <summary>
        Entry codes{isLoaded && ` (${entries.filter(({ playerId }) => playerId).length} of ${entries.length} used)`}
      </summary>
      <div class="stack">
        <p>
          Give each entrant only their own entry code, or their personal link, which fills in the code.{" "}
          <CSVButton file={`${t.id}-codes.csv`} text={() => codesCSV(t, link)} label="Download entry codes (CSV)" />
        </p>
        <ul class="people">
          {entries.map((place) => (
            <li key={place.entryCode}>
              <span>
                <PlaceName place={place} />
                <br />
                <code>{place.entryCode}</code> <small>{place.playerId && "used"}</small>
              </span>
              <button
                type="button"
                aria-label={`Link for ${place.name}${place.externalId && ` (${place.externalId})`}`}
                onClick={() => setShown(place)}
              >
                Link…
              </button>
            </li>
          ))}
        </ul>
      </div>
      {shown && <PersonalLinkDialog place={shown} tournamentLink={link} onClose={() => setShown(undefined)} />}
    </details>
  );
}

function PlaceName({ place }: { place: Place }) {
  return (
    <>
      <bdi>{place.name}</bdi>{" "}
      <small>
        <bdi>{place.externalId}</bdi>
      </small>
    </>
  );
}

function PersonalLinkDialog(props: { place: Place; tournamentLink: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const link = personalLink(props.tournamentLink, props.place.entryCode);
  return (
    <dialog ref={dialog} class="personal-link" closedby="any" onClose={props.onClose} aria-label="Personal link">
      <form method="dialog" class="stack">
        <h2>
          <PlaceName place={props.place} />
        </h2>
        <QRCode text={link} />
        <Copyable label="Anyone with this link can play as this entrant" what="link" text={link} />
        <LocalOnly link={new URL(link)} />
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
