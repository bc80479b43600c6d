// A person's entry in a ladder: joining, choosing when to play, and leaving.

import { useEffect } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { callAs } from "../api/players";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { tournaments } from "../tournament/calls";
import { EntryForm } from "../tournament/entryForm";
import { openNewGame } from "../tournament/nextGame";
import { currentGameId, describeSituation, hasMoved } from "../tournament/situation";
import { hasEnded, standingOf } from "../tournament/state";
import { confirm } from "../ui/dialogs";
import { useTaskRunner } from "../ui/hooks";
import { Name } from "../ui/phrase";
import { Link } from "../ui/route";
import { Slots } from "../ui/slots";
import { setTabReady } from "./presence";
import { type Readiness, ReadyControl, useReadiness } from "./ready";
import { formatRating } from "./words";

interface Props {
  t: Tournament;
  me?: SavedPlayer;
  code: string;
  setCode(code: string): void;
}

export function LadderEntry({ t, me, code, setCode }: Props) {
  const standing = me && standingOf(t, me.id);
  const readiness = useReadiness(t.id, me, standing);
  const gameId = me && currentGameId(t, me.id);
  useEffect(() => {
    if (gameId && readiness.wasReady) openNewGame(gameId);
  }, [gameId, readiness.wasReady]);
  // A player whose entry is gone has to choose again if they get it back.
  useEffect(() => {
    if (!standing && readiness.isReady) setTabReady(t.id, undefined);
  }, [!standing]);

  if (standing && hasEnded(t)) {
    return (
      <p role="status">
        You are ranked {standing.rank} of {t.standings.length}, with a rating of {formatRating(standing)}.
      </p>
    );
  }
  if (standing?.removed) return <p role="status">The organizer has removed you from this ladder.</p>;
  if (standing) return <Entered t={t} me={me} standing={standing} readiness={readiness} />;
  return (
    <>
      {me && hasMoved(t, me.id) && (
        <p role="status">
          {describeSituation(t, me.id)} {gameId && <Link to={gameId}>Go to your game</Link>}
        </p>
      )}
      {t.entriesOpen && <Join t={t} code={code} setCode={setCode} />}
    </>
  );
}

const takesEntry =
  "If your bot has used this entry code, the entry moves to this browser, and your bot gets no more games. " +
  "You do not need to join to see your bot's rating and games.";

/** Most codes belong to a bot, so a code is used only after a confirmation. */
function Join({ t, code, setCode }: Pick<Props, "t" | "code" | "setCode">) {
  const confirmCode = (signal: AbortSignal) =>
    confirm("Play here, instead of with a bot?", takesEntry, "Yes, play here", signal, "No, go back");
  return (
    <section class="stack join" aria-label="Play in this browser">
      <h2>
        Play in this browser <small>as a person, without a bot</small>
      </h2>
      <EntryForm
        t={t}
        note="No game starts until you have joined and chosen “Ready to play”."
        code={code}
        setCode={setCode}
        confirmJoin={t.hasRoster ? confirmCode : undefined}
      />
    </section>
  );
}

function Entered(props: { t: Tournament; me: SavedPlayer; standing: Standing; readiness: Readiness }) {
  const { t, me, standing, readiness } = props;
  const runner = useTaskRunner();
  const tournamentId = t.id;
  const gameId = currentGameId(t, me.id);
  const leave = () =>
    runner.run(async (signal) => {
      const message = "You will lose any game that you are playing. You can join again later, with the same rating.";
      if (await confirm("Leave the ladder?", message, "Yes, leave", signal, "No, go back")) {
        await callAs(me, signal, (options) => tournaments.leaveTournament({ tournamentId }, options));
      }
    });
  const rejoin = () =>
    runner.run((signal) => callAs(me, signal, (options) => tournaments.joinTournament({ tournamentId }, options)));
  return (
    <section class="own-entry" aria-label="Your entry">
      <p>
        {standing.withdrawn ? "You have left. You played as " : "You have joined as "}
        {standing.player && <Name player={standing.player} />}.
      </p>
      <ReadyControl t={t} standing={standing} readiness={readiness} isPlaying={!!gameId} />
      <Slots label="Entry actions">
        {gameId && (
          <Link to={gameId} class="button primary">
            Go to your game
          </Link>
        )}
        {(!standing.withdrawn || t.entriesOpen) && (
          <button type="button" aria-disabled={runner.busy} onClick={standing.withdrawn ? rejoin : leave}>
            {standing.withdrawn ? "Join again" : "Leave…"}
          </button>
        )}
      </Slots>
      <p role="alert">{runner.errorText}</p>
    </section>
  );
}
