// Controls that only the organizer sees.

import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { confirm } from "../ui/dialogs";
import { useTaskRunner } from "../ui/hooks";
import { Slots } from "../ui/slots";
import { tournaments } from "./calls";
import { Entrants } from "./entrants";
import type { OrganizerWording } from "./organizerWording";
import { Roster } from "./roster";
import { hasEnded, isFinishing, isRunning } from "./state";

export function Organizer({ t, me, wording }: { t: Tournament; me: SavedPlayer; wording: OrganizerWording }) {
  const runner = useTaskRunner();
  const tournamentId = t.id;
  const round = t.nextRound;
  const start = () =>
    runner.run(async (signal) => {
      const { warnings } = wording.start;
      if (warnings.length === 0 || (await confirm("Start now?", warnings.join(" "), "Start anyway", signal))) {
        await callAs(me, signal, (options) => tournaments.startTournament({ tournamentId, round }, options));
      }
    });
  const finish = () =>
    runner.run(async (signal) => {
      const message = `${wording.finish.message} This cannot be undone.`;
      if (await confirm(wording.finish.title, message, "Yes, finish", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.finishTournament({ tournamentId }, options));
      }
    });
  const cancel = () =>
    runner.run(async (signal) => {
      const { title, message } = wording.cancel;
      if (await confirm(title, message, "Yes, cancel", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.cancelTournament({ tournamentId }, options));
      }
    });
  const canFinish = isRunning(t) && !isFinishing(t);
  return (
    <section class="stack" aria-label="Organizer controls">
      <div>
        <Slots label="Tournament actions">
          {round > 0 && (
            <button type="button" class="primary" aria-disabled={runner.busy} onClick={start}>
              {wording.start.label}
            </button>
          )}
          <button type="button" aria-disabled={!canFinish} onClick={canFinish ? finish : undefined}>
            {wording.finish.label}
          </button>
          <button type="button" aria-disabled={hasEnded(t)} onClick={hasEnded(t) ? undefined : cancel}>
            {wording.cancel.label}
          </button>
        </Slots>
        <p role="alert">{runner.errorText}</p>
      </div>
      <Entrants t={t} me={me} wording={wording} />
      {t.hasRoster && <Roster t={t} />}
    </section>
  );
}
