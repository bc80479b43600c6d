// The user's entry in a tournament: joining, going to the current game, pausing and leaving.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import type { Pairing, Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { CollapsedNewcomer } from "../ladder/newcomer";
import { confirm } from "../ui/dialogs";
import { useTask, useTaskRunner } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { Link } from "../ui/route";
import { Slots } from "../ui/slots";
import { listPairings, tournaments } from "./calls";
import { codeInField } from "./entryCode";
import { EntryForm } from "./entryForm";
import { useEntryCode } from "./linkedCode";
import { useRefreshed } from "./refresh";
import { currentGameId, describeJoining, describeLeaving, describeSituation, mayPause } from "./situation";
import { asOrganizer, hasEnded, isBeforeStart, isFinishing, isRunning, pausedEntrants, standingOf } from "./state";

const noLongerEntered = "You are no longer in this tournament: you left, or the organizer removed you.";
/** The page cannot tell before joining whether a bot has used a code. */
const takesEntry =
  "Join is for playing by hand in this browser. It takes the entry away from a bot that uses this code.";

export function Entry({ t, me }: { t: Tournament; me?: SavedPlayer }) {
  const [code, setCode] = useEntryCode();
  const standing = me && standingOf(t, me.id);
  // An entrant who leaves or is removed before the start disappears from the standings.
  const lastEntrantId = useRef<string>(undefined);
  if (standing) lastEntrantId.current = me.id;
  const wasEntered = !!me && lastEntrantId.current === me.id;

  if (standing || (me && currentGameId(t, me.id))) {
    return <Entered t={t} me={me} standing={standing} code={code} onCodeChecked={() => setCode("")} />;
  }
  const situation = (me && describeSituation(t, me.id)) || (wasEntered ? noLongerEntered : "");
  const note = situation || describeJoining(t);
  const canJoin = t.entriesOpen || (t.hasRoster && !hasEnded(t));
  const form = canJoin && (
    <>
      <EntryForm t={t} note={note} warning={t.hasRoster ? takesEntry : undefined} code={code} setCode={setCode} />
      {t.hasRoster && <CollapsedNewcomer t={t} code={code} />}
    </>
  );
  if (!asOrganizer(t, me) || situation) return <div class="entry">{form || <p role="status">{note}</p>}</div>;
  return form ? <OrganizerEntry isOpen={code !== ""}>{form}</OrganizerEntry> : <p class="quiet">{note}</p>;
}

/** Most organizers do not play, so their form is collapsed unless they have opened a personal link. */
function OrganizerEntry({ isOpen, children }: { isOpen: boolean; children: ComponentChildren }) {
  const [startsOpen] = useState(isOpen);
  return (
    <details open={startsOpen || undefined}>
      <summary>Join as a player</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** The user's outcome in a tournament that had already ended when the page was opened. */
export function PastEntry({ t, me }: { t: Tournament; me: SavedPlayer }) {
  const situation = describeSituation(t, me.id);
  return situation ? <p role="status">{situation}</p> : null;
}

/** Returns an entrant's pairings while they wait for a game. Other entrants' results do not cause another call. */
function useOwnPairings(t: Tournament, standing?: Standing): Pairing[] | undefined {
  const playerId = isRunning(t) && !standing?.gameId && !standing?.withdrawn ? standing?.player?.id : undefined;
  const results = [standing?.wins, standing?.draws, standing?.losses];
  const version = JSON.stringify([t.round, t.standings.length, pausedEntrants(t).length, results]);
  return useRefreshed(playerId, version, async (signal) => (playerId ? listPairings(t.id, playerId, signal) : []))
    .value;
}

interface EnteredProps {
  t: Tournament;
  me: SavedPlayer;
  /** Unset if the entry has moved to another device, while its current game is still played on this one. */
  standing?: Standing;
  /** An entry code that has not been used yet, or "". */
  code: string;
  onCodeChecked(): void;
}

function Entered({ t, me, standing, code, onCodeChecked }: EnteredProps) {
  const runner = useTaskRunner();
  const tournamentId = t.id;
  const gameId = currentGameId(t, me.id);
  const isActive = !!standing && !standing.withdrawn && !hasEnded(t);
  const pairings = useOwnPairings(t, standing);

  // On a shared computer, a personal link can belong to someone other than this entrant. Joining again changes
  // nothing, but the server then rejects the code and explains why.
  const codeErrorText = useTask(me.id, async (signal) => {
    if (!code || !standing) return;
    const request = { tournamentId, entryCode: codeInField(code) };
    await callAs(me, signal, (options) => tournaments.joinTournament(request, options));
    onCodeChecked();
  });

  const setPaused = (paused: boolean) =>
    runner.run((signal) =>
      callAs(me, signal, (options) => tournaments.pauseEntrant({ tournamentId, paused }, options)),
    );
  const leave = () =>
    runner.run(async (signal) => {
      const message = describeLeaving(t, me.id);
      if (isBeforeStart(t) || (await confirm("Leave the tournament?", message, "Yes, leave", signal, "No, go back"))) {
        await callAs(me, signal, (options) => tournaments.leaveTournament({ tournamentId }, options));
      }
    });
  const canTogglePause = isActive && (standing.paused ? !isFinishing(t) : mayPause(t, me.id));
  return (
    <section class="entry" aria-label="Your entry">
      <p role="status">
        {isActive && standing.player && (
          <>
            You have joined as <Name player={standing.player} />.{" "}
          </>
        )}
        {describeSituation(t, me.id, pairings)}
      </p>
      <Slots label="Entry actions">
        {gameId && (
          <Link to={gameId} class="button primary">
            Go to your game
          </Link>
        )}
        {canTogglePause && (
          <button
            type="button"
            class={standing.paused ? "primary" : undefined}
            aria-disabled={runner.busy}
            onClick={() => setPaused(!standing.paused)}
          >
            {standing.paused ? "Resume" : "Pause"}
          </button>
        )}
        {isActive && (
          <button type="button" aria-disabled={runner.busy} onClick={leave}>
            {isBeforeStart(t) ? "Leave" : "Leave…"}
          </button>
        )}
      </Slots>
      <p role="alert">{runner.errorText || codeErrorText}</p>
    </section>
  );
}
