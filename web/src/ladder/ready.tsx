// The control with which a person chooses between playing and pausing.

import { useEffect, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import { useDueGames } from "../game/ownGames";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { tournaments } from "../tournament/calls";
import { hasEnded, isFinishing } from "../tournament/state";
import { type TaskRunner, useTaskRunner } from "../ui/hooks";
import { Slots } from "../ui/slots";
import { isTabReady, presenceChanges, setTabReady } from "./presence";
import { describeNext } from "./words";

export interface Readiness {
  /** Whether the user has chosen to play in this tab. */
  isReady: boolean;
  /** Whether the tab has been ready on this screen. A game can start just before a pause takes effect. */
  wasReady: boolean;
  runner: TaskRunner;
  setReady(isReady: boolean): void;
}

/** `standing` is unset if it has not loaded, or if `me` is not an entrant. `onChange` gets the ladder's new state. */
export function useReadiness(
  tournamentId: string,
  me: SavedPlayer | undefined,
  standing: Standing | undefined,
  onChange?: (t: Tournament) => void,
): Readiness {
  presenceChanges.use();
  const runner = useTaskRunner();
  const isReady = isTabReady(tournamentId, me);
  const [wasReady, setWasReady] = useState(isReady);
  if (isReady && !wasReady) setWasReady(true);

  // A pause that the user did not choose must last until they are back, even if this tab reconnects.
  const isStopped = !!standing && (standing.paused || standing.withdrawn);
  useEffect(() => {
    if (isStopped) setTabReady(tournamentId, undefined);
  }, [isStopped]);

  const setReady = (wanted: boolean) =>
    runner.run(async (signal) => {
      if (!me) return;
      const request = { tournamentId, paused: !wanted };
      const { tournament } = await callAs(me, signal, (options) => tournaments.pauseEntrant(request, options));
      if (tournament) onChange?.(tournament);
      setTabReady(tournamentId, wanted ? me : undefined);
    });
  return { isReady, wasReady, runner, setReady };
}

interface Props {
  /** The ladder and the standing are unset until they have loaded. The control already has its full size. */
  t?: Tournament;
  standing?: Standing;
  readiness: Readiness;
  isPlaying: boolean;
}

export function ReadyControl({ t, standing, readiness: { isReady, runner, setReady }, isPlaying }: Props) {
  const isActive = !!t && !!standing && !standing.withdrawn;
  const isEnabled = isActive && !hasEnded(t) && !isFinishing(t);
  const isConnectedElsewhere = !isReady && standing?.present && !standing.paused;
  const option = (label: string, value: boolean, isChosen: boolean) => (
    <button
      type="button"
      aria-pressed={isChosen && isEnabled}
      aria-disabled={!isEnabled || runner.busy}
      onClick={() => isEnabled && setReady(value)}
    >
      {label}
    </button>
  );
  // The header announces the same games, so the two cannot disagree.
  const hasDueGame = !!useDueGames()?.some(({ tournamentId }) => tournamentId === t?.id);
  const activity = { isReady, isPlaying, hasDueGame };
  const next = isActive ? describeNext(t, standing, activity) : t && "You are no longer in this ladder.";
  return (
    <div class="ready">
      <Slots label="Your availability">
        {option("Ready to play", true, isReady)}
        {option("Paused", false, !isReady && !isConnectedElsewhere)}
      </Slots>
      <p role={runner.errorText ? "alert" : "status"}>{runner.errorText || next}</p>
    </div>
  );
}
