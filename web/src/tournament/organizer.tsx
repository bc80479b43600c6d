// Controls that only the organizer sees.

import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import { usePublicPageUrl } from "../api/server";
import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { confirm } from "../ui/dialogs";
import { useTaskRunner } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { Slots } from "../ui/slots";
import { tournaments } from "./calls";
import { codesCSV } from "./csv";
import { CSVLink } from "./downloads";
import { acceptsEntries, awaitsRound } from "./words";

function listNames(people: { name: string }[]): string {
  const names = people.slice(0, 8).map(({ name }) => `\u2068${name}\u2069`);
  return names.join(", ") + (people.length > names.length ? ` and ${people.length - names.length} more` : "");
}

export function Organizer({ t, me }: { t: Tournament; me: SavedPlayer }) {
  const runner = useTaskRunner();
  const tournamentId = t.id;
  const start = () =>
    runner.run(async (signal) => {
      const away = t.standings
        .filter(({ present, withdrawn }) => !present && !withdrawn)
        .flatMap(({ player }) => player ?? []);
      const missing = acceptsEntries(t) ? t.roster.filter(({ playerId }) => !playerId) : [];
      const warnings = [
        away.length > 0 && `Not connected (their time will still run): ${listNames(away)}.`,
        missing.length > 0 && `Not joined (left out if the tournament starts now): ${listNames(missing)}.`,
      ].filter(Boolean);
      if (warnings.length === 0 || (await confirm("Start now?", warnings.join(" "), "Start anyway", signal))) {
        const request = { tournamentId, round: t.round + 1 };
        await callAs(me, signal, (options) => tournaments.startTournament(request, options));
      }
    });
  const cancel = () =>
    runner.run(async (signal) => {
      const message = "Unfinished and future games will be canceled. The results so far will be kept.";
      if (await confirm("Cancel this tournament?", message, "Yes, cancel", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.cancelTournament({ tournamentId }, options));
      }
    });
  return (
    <section class="stack" aria-label="Organizer controls">
      <div>
        <Slots label="Tournament actions">
          {(acceptsEntries(t) || awaitsRound(t)) && (
            <button type="button" class="primary" aria-disabled={runner.busy} onClick={start}>
              {acceptsEntries(t) ? "Start the tournament" : `Start round ${t.round + 1}`}
            </button>
          )}
          <button type="button" onClick={cancel}>
            Cancel tournament…
          </button>
        </Slots>
        <p role="alert">{runner.errorText}</p>
      </div>
      {t.roster.length > 0 && <Roster t={t} />}
    </section>
  );
}

/** Lists the entry codes. The list is collapsed by default, because the page might be shown on a projector. */
function Roster({ t }: { t: Tournament }) {
  const link = new URL(t.id, usePublicPageUrl()).href;
  const entries = t.roster.filter(({ name }) => name);
  return (
    <details>
      <summary>
        Entry codes ({entries.filter(({ playerId }) => playerId).length} of {entries.length} used)
      </summary>
      <div class="stack">
        <p>
          Give each entrant only their own entry code.{" "}
          <CSVLink file={`${t.id}-codes.csv`} text={() => codesCSV(t, link)} label="Download entry codes (CSV)" />
        </p>
        <table>
          {entries.map(({ name, entryCode, playerId }) => (
            <tr key={entryCode}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>
                <code>{entryCode}</code>
              </td>
              <td class="quiet">{playerId && "used"}</td>
            </tr>
          ))}
        </table>
      </div>
    </details>
  );
}

export function RemoveButton({ t, me, player }: { t: Tournament; me: SavedPlayer; player: Player }) {
  const runner = useTaskRunner();
  const message = (
    <>
      <Name player={player} />{" "}
      {acceptsEntries(t) ? "" : "will forfeit any unfinished game, will play no more games, and "}will not be able to
      join again
      {t.roster.length > 0 && ". Their entry code will be replaced"}.
    </>
  );
  const remove = () =>
    runner.run(async (signal) => {
      if (await confirm("Remove this entrant?", message, "Remove", signal)) {
        const request = { tournamentId: t.id, playerId: player.id };
        await callAs(me, signal, (options) => tournaments.leaveTournament(request, options));
      }
    });
  return (
    <button type="button" class="link" aria-label={`Remove ${player.name}`} title="Remove" onClick={remove}>
      {runner.errorText ? <span role="alert">{runner.errorText}</span> : "✕"}
    </button>
  );
}
