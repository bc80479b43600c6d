// The entrant whose chart and games are shown. It is kept in the URL's fragment, so that it can be linked to.

import { useEffect, useState } from "preact/hooks";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { standingOf } from "../tournament/state";

export const entrantLink = (ladderId: string, playerId: string): string =>
  `./${ladderId}${playerId && `#entrant=${encodeURIComponent(playerId)}`}`;

/** Returns the ID of the selected player or "", their standing if they have one, and a function that selects one. */
export function useSelection(t: Tournament): [string, Standing | undefined, (playerId: string) => void] {
  const [playerId, select] = useState(() => new URLSearchParams(location.hash.slice(1)).get("entrant") ?? "");
  useEffect(() => history.replaceState(history.state, "", entrantLink(t.id, playerId)), [t.id, playerId]);
  if (!playerId) return ["", undefined, select];
  // A link keeps working after the entry has moved to another device.
  const standing = standingOf(t, playerId) ?? t.standings.find(({ previousPlayerId }) => previousPlayerId === playerId);
  return [playerId, standing, select];
}
