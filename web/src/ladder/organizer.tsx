// The organizer's controls in a ladder.

import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import { callInBackground } from "../api/server";
import type { Place, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { tournaments } from "../tournament/calls";
import type { OrganizerWording } from "../tournament/organizerWording";
import { useRefreshed } from "../tournament/refresh";

export const ladderWording: OrganizerWording = {
  start: { label: "Start the ladder", warnings: [] },
  finish: {
    label: "Finish ladder…",
    title: "Finish this ladder?",
    message: "No more games will start. Any games in progress will be played to the end and will count.",
  },
  cancel: {
    label: "Cancel ladder…",
    title: "Cancel this ladder?",
    message: "Games in progress will be canceled, and no more games will start. The ratings so far will be kept.",
  },
  pauseEffect: "They keep their rating, and are not paired until they resume.",
  removalForfeits: "their games in progress",
};

const rosterRefreshMs = 3000;

/**
 * Returns the roster if `organizer` is set. The ladder's stream usually has no token, and therefore no roster. It is
 * fetched again only when the entrants change.
 */
export function useRoster(t: Tournament, organizer?: SavedPlayer): Place[] | undefined {
  const caller = t.hasRoster ? organizer : undefined;
  const entrants = caller ? t.standings.map(({ player, removed }) => `${player?.id} ${player?.name} ${removed}`) : [];
  async function load(signal: AbortSignal): Promise<Place[] | undefined> {
    if (!caller) return undefined;
    const request = { tournamentId: t.id };
    const reply = await callAs(
      caller,
      signal,
      (options) => tournaments.getTournament(request, options),
      callInBackground,
    );
    return reply.tournament?.roster;
  }
  const { value } = useRefreshed(caller?.id, entrants.sort().join(), load, rosterRefreshMs);
  return caller && value;
}
