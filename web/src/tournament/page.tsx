import { useEffect, useState } from "preact/hooks";
import { connectionState } from "../api/connection";
import { type SavedPlayer, useCurrentPlayer } from "../api/keyring";
import { isLocalRun } from "../api/server";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { LadderPage } from "../ladder/page";
import { noteFormat, presenceChanges, tournamentWatcher } from "../ladder/presence";
import { useHeading, useTask } from "../ui/hooks";
import { Link } from "../ui/route";
import { isPageHidden } from "../ui/visibility";
import { LiveBoards } from "./boards";
import { followTournament } from "./calls";
import { EloChart } from "./chart";
import { HeadToHead } from "./comparison";
import { CrossTable } from "./cross";
import { Downloads } from "./downloads";
import { Entry, PastEntry } from "./entry";
import { Invitation } from "./invitation";
import { LastGame } from "./lastGame";
import { openNewGame } from "./nextGame";
import { Opponents } from "./opponents";
import { Organizer } from "./organizer";
import { tournamentWording } from "./organizerWording";
import { currentGameId } from "./situation";
import { SequentialTest } from "./sprt";
import { Standings } from "./standings";
import { asOrganizer, hasEnded, hasSPRT, isBeforeStart, isLadder, isRunning } from "./state";
import { describeProgress, describeTournament } from "./words";

export function TournamentPage({ id, notice }: { id: string; notice?: string }) {
  const me = useCurrentPlayer();
  const [t, setTournament] = useState<Tournament>();
  presenceChanges.use();
  const watcherId = tournamentWatcher(t?.id ?? id, me)?.id;
  function report(next: Tournament): void {
    noteFormat(next);
    setTournament(next);
  }
  // A ladder's page can stay open for weeks, so it gets no updates while it is hidden and nobody plays there.
  const isIdle = isPageHidden.use() && !!t && isLadder(t) && !watcherId;
  const errorText = useTask(`${watcherId} ${isIdle}`, async (signal) => {
    if (!isIdle) await followTournament(id, watcherId, signal, report);
  });
  return (
    <div class="tournament">
      {t && !errorText ? (
        isLadder(t) ? (
          <LadderPage ladder={t} me={me} />
        ) : (
          <Overview t={t} me={me} notice={notice} />
        )
      ) : (
        <main class="stack">
          <p role="alert">{errorText}</p>
          {errorText && <Link to="">Start a new game</Link>}
        </main>
      )}
    </div>
  );
}

function Overview({ t, me, notice }: { t: Tournament; me?: SavedPlayer; notice?: string }) {
  const heading = useHeading(t.name);
  const gameId = me && currentGameId(t, me.id);
  const organizer = asOrganizer(t, me);
  const isUnreachable = connectionState.use() === "network";
  const hasServer = !(isLocalRun && (hasEnded(t) || isUnreachable));
  // If the tournament ends while the page is open, the controls keep their space, so that the standings do not move.
  const [hasControls] = useState(!hasEnded(t));
  useEffect(() => history.replaceState(history.state, "", `./${t.id}`), [t.id]);
  useEffect(() => {
    if (me && gameId) openNewGame(gameId, { player: me });
  }, [gameId]);
  return (
    <main>
      <div class="title">
        <h1 ref={heading} tabIndex={-1}>
          <bdi>{t.name}</bdi>
        </h1>
        <p class="quiet">{describeTournament(isLocalRun ? withoutMoveTimeout(t) : t)}</p>
        <p class="progress">{describeProgress(t)}</p>
        {!hasSPRT(t) && (
          <progress aria-label="Games played" hidden={!isRunning(t)} value={t.finishedGameCount} max={t.gameCount} />
        )}
        {!hasServer && !hasEnded(t) && (
          <p role="alert">
            This page might not show the last games. If you resume the run, open the link that it prints.
          </p>
        )}
        {notice && !gameId && <LastGame t={t} notice={notice} />}
      </div>
      <SequentialTest t={t} />
      <div class="stack">
        {!isLocalRun && (
          <div class="participation stack">
            {organizer && hasControls && <Organizer t={t} me={organizer} wording={tournamentWording(t)} />}
            {hasControls ? <Entry t={t} me={me} /> : me && <PastEntry t={t} me={me} />}
          </div>
        )}
        <Standings t={t} me={me} />
        {hasSPRT(t) && <HeadToHead t={t} />}
      </div>
      <div class="stack side">
        {isBeforeStart(t) && !isLocalRun && <Invitation t={t} />}
        {isRunning(t) && hasServer && <LiveBoards t={t} />}
        {isRunning(t) && t.entriesOpen && !isLocalRun && (
          <details>
            <summary>Invite a late entrant</summary>
            <div class="stack">
              <Invitation t={t} />
            </div>
          </details>
        )}
        {!hasSPRT(t) && <HeadToHead t={t} />}
        {t.comparisons.length === 0 && <EloChart t={t} />}
      </div>
      {t.round > 0 && <Results t={t} hasServer={hasServer} />}
    </main>
  );
}

/** A local run's programs have their own move times, so its move timeout would be mistaken for their time limit. */
function withoutMoveTimeout(t: Tournament): Tournament {
  const copy = structuredClone(t);
  if (copy.settings?.rules) copy.settings.rules.moveTimeout = undefined;
  return copy;
}

/** The results of each pairing, and the games. After a local run, there is no server to load them from. */
function Results({ t, hasServer }: { t: Tournament; hasServer: boolean }) {
  return (
    <div class="wide stack">
      {t.comparisons.length > 1 ? <Opponents t={t} canOpen={hasServer} /> : hasServer && <CrossTable t={t} />}
      {hasServer && <Downloads t={t} />}
      {!hasServer && hasEnded(t) && (
        <p class="quiet">
          This run has ended, so its games can no longer be opened here. The <code>--output</code> flag of a run saves
          them to a file.
        </p>
      )}
    </div>
  );
}
