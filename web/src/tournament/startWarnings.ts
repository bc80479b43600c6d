// What the organizer should know before starting a round.

import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { isolate } from "../lib/phrase";
import { externalIdOf, isBeforeStart, isGauntlet } from "./state";

const maxNames = 8;

function listNames(people: { name: string; externalId: string }[]): string {
  const names = people
    .slice(0, maxNames)
    .map(({ name, externalId }) => isolate(name) + (externalId && ` (${isolate(externalId)})`));
  return names.join(", ") + (people.length > names.length ? ` and ${people.length - names.length} more` : "");
}

export function startWarnings(t: Tournament): string[] {
  const away = t.standings
    .filter(({ present, withdrawn, paused }) => !present && !withdrawn && !paused)
    .flatMap(({ player }) => (player ? { name: player.name, externalId: externalIdOf(t, player.id) } : []));
  const notJoined = isBeforeStart(t) ? t.roster.filter(({ name, playerId }) => name && !playerId) : [];
  const required = notJoined.filter((place) => isGauntlet(t) && place === t.roster[0]);
  const missing = notJoined.slice(required.length);
  return [
    required.length > 0 ? `Not joined (the gauntlet cannot start without them): ${listNames(required)}.` : "",
    away.length > 0 ? `Not connected (their time will run unless you pause them first): ${listNames(away)}.` : "",
    missing.length > 0 ? `Not joined (they can still join late): ${listNames(missing)}.` : "",
  ].filter(Boolean);
}
