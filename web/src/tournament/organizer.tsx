// Controls that only the organizer sees.

import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { confirm } from "../ui/dialogs";
import { useTaskRunner } from "../ui/hooks";
import { Slots } from "../ui/slots";
import { tournaments } from "./calls";
import { Entrants } from "./entrants";
import { Roster } from "./roster";
import { startWarnings } from "./startWarnings";
import { endWarnings, hasEnded, isBeforeStart, isFinishing, isRunning } from "./words";

export function Organizer({ t, me }: { t: Tournament; me: SavedPlayer }) {
  const runner = useTaskRunner();
  const tournamentId = t.id;
  const round = t.nextRound;
  const start = () =>
    runner.run(async (signal) => {
      const warnings = startWarnings(t);
      if (warnings.length === 0 || (await confirm("Start now?", warnings.join(" "), "Start anyway", signal))) {
        await callAs(me, signal, (options) => tournaments.startTournament({ tournamentId, round }, options));
      }
    });
  const finish = () =>
    runner.run(async (signal) => {
      const message = `${endWarnings(t).finish} This cannot be undone.`;
      if (await confirm("Finish this tournament early?", message, "Yes, finish", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.finishTournament({ tournamentId }, options));
      }
    });
  const cancel = () =>
    runner.run(async (signal) => {
      const message = endWarnings(t).cancel;
      if (await confirm("Cancel this tournament?", message, "Yes, cancel", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.cancelTournament({ tournamentId }, options));
      }
    });
  const canFinish = isRunning(t) && !isFinishing(t);
  return (
    <section class="organizer stack" aria-label="Organizer controls">
      <div>
        <Slots label="Tournament actions">
          {round > 0 && (
            <button type="button" class="primary" aria-disabled={runner.busy} onClick={start}>
              {isBeforeStart(t) ? "Start the tournament" : `Start round ${round}`}
            </button>
          )}
          <button type="button" aria-disabled={!canFinish} onClick={canFinish ? finish : undefined}>
            Finish early…
          </button>
          <button type="button" aria-disabled={hasEnded(t)} onClick={hasEnded(t) ? undefined : cancel}>
            Cancel tournament…
          </button>
        </Slots>
        <p role="alert">{runner.errorText}</p>
      </div>
      <Entrants t={t} me={me} />
      {t.hasRoster && <Roster t={t} />}
    </section>
  );
}
