// The text of the organizer's controls, which depends on the format.

import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { startWarnings } from "./startWarnings";
import { isBeforeStart, isSwiss } from "./state";
import { endWarnings } from "./words";

/** A button, and the dialog that confirms it. */
interface Confirmed {
  label: string;
  title: string;
  message: string;
}

export interface OrganizerWording {
  start: { label: string; warnings: string[] };
  finish: Confirmed;
  cancel: Confirmed;
  /** What happens to a paused entrant after their current games. */
  pauseEffect: string;
  /** The games that a removed entrant forfeits. */
  removalForfeits: string;
}

export function tournamentWording(t: Tournament): OrganizerWording {
  const { finish, cancel } = endWarnings(t);
  return {
    start: {
      label: isBeforeStart(t) ? "Start the tournament" : `Start round ${t.nextRound}`,
      warnings: startWarnings(t),
    },
    finish: { label: "Finish early…", title: "Finish this tournament early?", message: finish },
    cancel: { label: "Cancel tournament…", title: "Cancel this tournament?", message: cancel },
    pauseEffect: isSwiss(t) ? "Each round that they then miss scores 0." : "Their other games wait until they resume.",
    removalForfeits: isSwiss(t)
      ? "their unfinished games in this round"
      : "all of their unfinished and remaining games",
  };
}
