// What only the organiser sees.

import type { Me } from "../api/keyring";
import { callAs } from "../api/players";
import { usePublicPage } from "../api/server";
import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { confirm } from "../ui/dialogs";
import { useAction } from "../ui/hooks";
import { Name } from "../ui/say";
import { tournaments } from "./calls";
import { SheetLink } from "./downloads";
import { awaitsRound, isOpen } from "./words";

function someOf(people: { name: string }[]): string {
  const names = people.slice(0, 8).map(({ name }) => `\u2068${name}\u2069`);
  return names.join(", ") + (people.length > names.length ? ` and ${people.length - names.length} more` : "");
}

export function Organizer({ t, me }: { t: Tournament; me: Me }) {
  const action = useAction();
  const tournamentId = t.id;
  const start = () =>
    action.run(async (signal) => {
      const away = t.standings
        .filter(({ present, withdrawn }) => !present && !withdrawn)
        .flatMap(({ player }) => player ?? []);
      const missing = isOpen(t) ? t.roster.filter(({ playerId }) => !playerId) : [];
      const doubts = [
        away.length > 0 && `Not connected (they can still lose on time): ${someOf(away)}.`,
        missing.length > 0 && `Not joined (they will be left out): ${someOf(missing)}.`,
      ].filter(Boolean);
      if (doubts.length === 0 || (await confirm("Start now?", doubts.join(" "), "Start anyway", signal))) {
        const request = { tournamentId, round: t.round + 1 };
        await callAs(me, signal, (options) => tournaments.startTournament(request, options));
      }
    });
  const cancel = () =>
    action.run(async (signal) => {
      const why = "Unfinished and future games will be canceled. The results so far will be kept.";
      if (await confirm("Cancel this tournament?", why, "Yes, cancel", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.cancelTournament({ tournamentId }, options));
      }
    });
  return (
    <section class="stack" aria-label="Organizer controls">
      <div class="buttons">
        {(isOpen(t) || awaitsRound(t)) && (
          <button type="button" class="primary" aria-disabled={action.busy} onClick={start}>
            {isOpen(t) ? "Start the tournament" : `Start round ${t.round + 1}`}
          </button>
        )}
        <button type="button" onClick={cancel}>
          Cancel tournament…
        </button>
        <p role="alert">{action.problem}</p>
      </div>
      {t.roster.length > 0 && <Roster t={t} />}
    </section>
  );
}

/** Stays folded until it is asked for, as the page may be on a projector. */
function Roster({ t }: { t: Tournament }) {
  const link = new URL(t.id, usePublicPage()).href;
  const places = t.roster.filter(({ name }) => name);
  const rows = () => [["name", "code", "link"], ...places.map(({ name, entryCode }) => [name, entryCode, link])];
  return (
    <details>
      <summary>
        Entry codes ({places.filter(({ playerId }) => playerId).length} of {places.length} used)
      </summary>
      <div class="stack">
        <p>
          Give each entrant only their own entry code.{" "}
          <SheetLink file={`${t.id}-codes.csv`} rows={rows} label="Download entry codes (CSV)" />
        </p>
        <table>
          {places.map(({ name, entryCode, playerId }) => (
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

export function RemoveButton({ t, me, player }: { t: Tournament; me: Me; player: Player }) {
  const action = useAction();
  const why = (
    <>
      <Name player={player} /> {isOpen(t) ? "" : "will lose any unfinished game, will play no more games, and "}will not
      be able to join again
      {t.roster.length > 0 && ". Their entry code will be replaced"}.
    </>
  );
  const remove = () =>
    action.run(async (signal) => {
      if (await confirm("Remove this entrant?", why, "Remove", signal)) {
        const request = { tournamentId: t.id, playerId: player.id };
        await callAs(me, signal, (options) => tournaments.leaveTournament(request, options));
      }
    });
  return (
    <button type="button" class="link" aria-label={`Remove ${player.name}`} title="Remove" onClick={remove}>
      {action.problem ? <span role="alert">{action.problem}</span> : "✕"}
    </button>
  );
}
