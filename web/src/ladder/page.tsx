import { useEffect, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { Downloads } from "../tournament/downloads";
import { Invitation } from "../tournament/invitation";
import { useEntryCode } from "../tournament/linkedCode";
import { Organizer } from "../tournament/organizer";
import { asOrganizer, hasEnded } from "../tournament/state";
import { describeTournament } from "../tournament/words";
import { useHeading } from "../ui/hooks";
import { useRemembered } from "../ui/remembered";
import { EntrantDetails } from "./entrant";
import { LadderEntry } from "./entry";
import { Newcomer } from "./newcomer";
import { ladderWording, useRoster } from "./organizer";
import { Ranking } from "./ranking";
import { useSelection } from "./selection";
import { describeLadderProgress, describePairingLimit } from "./words";

export function LadderPage({ ladder, me }: { ladder: Tournament; me?: SavedPlayer }) {
  const heading = useHeading(ladder.name);
  const organizer = asOrganizer(ladder, me);
  const t = { ...ladder, roster: useRoster(ladder, organizer) ?? [] };
  const [code, setCode] = useEntryCode();
  const [selectedId, selected, select] = useSelection(t);
  // If the ladder ends while the page is open, the controls keep their space, so that the ranking does not move.
  const [hasControls] = useState(!hasEnded(t));
  // A personal link is usually meant for a bot, so the column with its instructions then comes first.
  const [isPersonalLink] = useState(code !== "" && t.hasRoster && t.entriesOpen);
  function show(playerId: string): void {
    select(playerId);
    requestAnimationFrame(() => reveal(".details"));
  }
  function close(): void {
    reveal(".ranking [aria-current=true]");
    select("");
  }
  // A link to an entrant leads to their details. After Back or a reload, the scroll position is restored instead.
  const [wasShown, setWasShown] = useRemembered("wasShown", false);
  useEffect(() => {
    if (selectedId && !wasShown) reveal(".details");
    setWasShown(true);
  }, []);

  const newcomer = t.entriesOpen && <Newcomer t={t} code={code} />;
  const invitation = t.entriesOpen && (
    <details>
      <summary>Invite entrants</summary>
      <div class="stack">
        <Invitation t={t} />
      </div>
    </details>
  );
  const details = (
    <div class="stack details" tabIndex={-1}>
      {selected && <EntrantDetails key={selected.player?.id} t={t} standing={selected} me={me} onClose={close} />}
      {selectedId && !selected && <p role="alert">The entrant in this link is not in this ladder.</p>}
      {newcomer}
      {!isPersonalLink && invitation}
    </div>
  );
  return (
    <main class="ladder">
      <div class="title">
        <h1 ref={heading} tabIndex={-1}>
          <bdi>{t.name}</bdi>
        </h1>
        <p class="quiet">{describeTournament(t)}</p>
        <p>{describeLadderProgress(t)}</p>
        {newcomer && !isPersonalLink && (
          <button type="button" class="link shortcut" onClick={() => reveal(".newcomer")}>
            How to enter a bot
          </button>
        )}
      </div>
      {isPersonalLink && details}
      <div class="stack">
        {organizer && hasControls && <Organizer t={t} me={organizer} wording={ladderWording} />}
        <LadderEntry t={t} me={me} code={code} setCode={setCode} />
        <Ranking t={t} me={me} selected={selected} onSelect={show} />
        {!hasEnded(t) && <small>{describePairingLimit(t)}</small>}
        {t.round > 0 && <Downloads t={t} />}
        {isPersonalLink && invitation}
      </div>
      {!isPersonalLink && details}
    </main>
  );
}

/** Moves the focus to an element, and scrolls to it unless its start is already in the upper half of the window. */
function reveal(selector: string): void {
  const element = document.querySelector<HTMLElement>(`.ladder ${selector}`);
  if (!element) return;
  element.focus({ preventScroll: true });
  const { top } = element.getBoundingClientRect();
  const headerBottom = document.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
  if (top < headerBottom || top > innerHeight / 2) element.scrollIntoView();
}
