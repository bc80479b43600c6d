// The user's entry in a tournament: joining, going to the current game, and leaving.

import { useRef, useState } from "preact/hooks";
import { reasonOf } from "../api/errors";
import type { SavedPlayer } from "../api/keyring";
import { callAs, ensurePlayer } from "../api/players";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { confirm } from "../ui/dialogs";
import { NameField } from "../ui/fields";
import { useTaskRunner } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { Link } from "../ui/route";
import { tournaments } from "./calls";
import { acceptsEntries, awaitsRound, hadBye, standingOf } from "./words";

export function Entry({ t, me }: { t: Tournament; me?: SavedPlayer }) {
  const myStanding = me && standingOf(t, me.id);
  if (myStanding?.withdrawn) return <p role="status">You are no longer playing in this tournament.</p>;
  if (me && myStanding) return <Entered t={t} me={me} standing={myStanding} />;
  if (acceptsEntries(t) && me?.id !== t.organizer?.id) return <EntryForm t={t} />;
  if (!acceptsEntries(t) && me?.id === t.organizer?.id) return null;
  return (
    <details>
      <summary>{acceptsEntries(t) ? "Join as a player" : "Have an entry code?"}</summary>
      <div class="stack">
        <EntryForm t={t} />
      </div>
    </details>
  );
}

function EntryForm({ t }: { t: Tournament }) {
  const [name, setName] = useState<string>();
  // Only the organizer receives the roster. Other users learn that they need an entry code when joining is rejected.
  const [needsCode, setNeedsCode] = useState(false);
  const byCode = needsCode || t.roster.length > 0 || !acceptsEntries(t);
  const code = useRef<HTMLInputElement>(null);
  const runner = useTaskRunner();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    runner.run(async (signal) => {
      const me = await ensurePlayer(name, signal);
      const request = { tournamentId: t.id, entryCode: code.current?.value.trim() };
      await callAs(me, signal, (options) => tournaments.joinTournament(request, options)).catch((error) => {
        if (reasonOf(error) === "INVALID_ENTRY_CODE") setNeedsCode(true);
        throw error;
      });
    });
  }
  return (
    <form class="inline" onSubmit={submit}>
      {byCode ? (
        <label class="field">
          Your entry code
          <input ref={code} required autocomplete="off" autocapitalize="none" spellcheck={false} />
        </label>
      ) : (
        <NameField typed={name} onType={setName} />
      )}
      <button type="submit" class="primary" aria-disabled={runner.busy}>
        Join
      </button>
      <p role="alert">{runner.errorText}</p>
    </form>
  );
}

function entryStatus(t: Tournament, standing: Standing): string {
  if (standing.gameId) return "Your game is in progress.";
  if (acceptsEntries(t)) return "Keep this page open. Each of your games will open automatically.";
  const played = (standing.wins ?? 0) + (standing.draws ?? 0) + (standing.losses ?? 0);
  if (hadBye(standing) && !awaitsRound(t) && played === (t.round - 1) * (t.settings?.gamesPerPairing ?? 0)) {
    return "You have a bye (no game) in this round because the number of entrants is odd. It counts as a win.";
  }
  const waiting = awaitsRound(t) ? "Waiting for the organizer to start the next round. " : "";
  return `${waiting}If you have another game, it will open automatically.`;
}

function Entered({ t, me, standing }: { t: Tournament; me: SavedPlayer; standing: Standing }) {
  const runner = useTaskRunner();
  const leave = () =>
    runner.run(async (signal) => {
      const message = "Any game that you are playing will count as a loss, and you cannot join again.";
      if (acceptsEntries(t) || (await confirm("Leave the tournament?", message, "Leave", signal))) {
        await callAs(me, signal, (options) => tournaments.leaveTournament({ tournamentId: t.id }, options));
      }
    });
  return (
    <div class="buttons">
      <p role="status">
        You have joined as {standing.player && <Name player={standing.player} />}. {entryStatus(t, standing)}{" "}
        <button type="button" class="link" onClick={leave}>
          Leave
        </button>
      </p>
      {standing.gameId && (
        <Link to={standing.gameId} class="button primary">
          Go to your game
        </Link>
      )}
      <p role="alert">{runner.errorText}</p>
    </div>
  );
}
