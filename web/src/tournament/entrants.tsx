// The list in which the organizer pauses, resumes and removes entrants.

import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { nameOf } from "../lib/phrase";
import { confirm } from "../ui/dialogs";
import { useTaskRunner } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { Slots } from "../ui/slots";
import { tournaments } from "./calls";
import type { OrganizerWording } from "./organizerWording";
import { mayPause } from "./situation";
import { externalIdOf, hasEnded, isBeforeStart, pausedEntrants } from "./state";

interface Entrant {
  player: Player;
  externalId: string;
  standing: Standing;
}

interface Props {
  t: Tournament;
  me: SavedPlayer;
  wording: OrganizerWording;
}

const byName = (a: Entrant, b: Entrant): number =>
  a.player.name.localeCompare(b.player.name) || a.externalId.localeCompare(b.externalId);

/**
 * The list is sorted by name, so that a result does not move its rows. It is collapsed by default, because it shows
 * the external IDs, and the page might be shown on a projector.
 */
export function Entrants({ t, me, wording }: Props) {
  const entrants = t.standings.flatMap((standing) => {
    const { player } = standing;
    return player ? { player, standing, externalId: externalIdOf(t, player.id) } : [];
  });
  const pausedCount = pausedEntrants(t).length;
  return (
    <details>
      <summary>Manage entrants{pausedCount > 0 && !hasEnded(t) && ` (${pausedCount} paused)`}</summary>
      <div class="stack">
        <p class="quiet">{describeActions(t, me.id, wording.pauseEffect)}</p>
        <ul class="people">
          {entrants.sort(byName).map((entrant) => (
            <Row key={entrant.player.id} t={t} me={me} wording={wording} entrant={entrant} />
          ))}
        </ul>
      </div>
    </details>
  );
}

function describeActions(t: Tournament, organizerId: string, pauseEffect: string): string {
  if (hasEnded(t)) return "The tournament is over, so entrants can no longer be paused or removed.";
  if (!mayPause(t, organizerId)) return "No more rounds will start, so there is no need to pause anyone.";
  return `A paused entrant finishes their current games. ${pauseEffect}`;
}

function Row({ t, me, wording, entrant }: Props & { entrant: Entrant }) {
  const { player, externalId, standing } = entrant;
  const runner = useTaskRunner();
  const request = { tournamentId: t.id, playerId: player.id };
  const label = externalId ? `${nameOf(player)} (${externalId})` : nameOf(player);
  const togglePause = () =>
    runner.run((signal) =>
      callAs(me, signal, (options) => tournaments.pauseEntrant({ ...request, paused: !standing.paused }, options)),
    );
  const remove = () =>
    runner.run(async (signal) => {
      const warning = <RemovalWarning t={t} entrant={entrant} forfeits={wording.removalForfeits} />;
      if (await confirm("Remove this entrant?", warning, "Remove", signal)) {
        await callAs(me, signal, (options) => tournaments.leaveTournament(request, options));
      }
    });
  const isActive = !standing.withdrawn && !hasEnded(t);
  const pauseAction = standing.paused ? "Resume" : "Pause";
  return (
    <li>
      <span>
        <Name player={player} />{" "}
        <small>
          <bdi>{externalId}</bdi> {standing.withdrawn && (standing.removed ? "removed" : "withdrawn")}
        </small>
      </span>
      <Slots label={`Actions for ${label}`}>
        {isActive && (standing.paused || mayPause(t, me.id)) && (
          <button
            type="button"
            class={standing.paused ? "primary" : undefined}
            aria-label={`${pauseAction} ${label}`}
            aria-disabled={runner.busy}
            onClick={togglePause}
          >
            {pauseAction}
          </button>
        )}
        {isActive && player.id !== me.id && (
          <button type="button" aria-label={`Remove ${label}`} aria-disabled={runner.busy} onClick={remove}>
            Remove…
          </button>
        )}
      </Slots>
      <p role="alert">{runner.errorText}</p>
    </li>
  );
}

function RemovalWarning({ t, entrant, forfeits }: { t: Tournament; entrant: Entrant; forfeits: string }) {
  const { player, externalId } = entrant;
  return (
    <>
      <Name player={player} /> {externalId && <bdi>({externalId})</bdi>}{" "}
      {!isBeforeStart(t) && `will forfeit ${forfeits}, and `}will not be able to join again.
      {t.hasRoster && " Their entry code will be replaced."}
      {mayPause(t, t.organizer?.id ?? "") && " If they might come back, pause them instead."}
    </>
  );
}
