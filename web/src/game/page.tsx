import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { LadderBar } from "../ladder/gameBar";
import { isKnownLadder } from "../ladder/presence";
import { asText } from "../lib/phrase";
import { useAutoNavigate } from "../tournament/autoNavigate";
import { TournamentLine, useTournamentOf } from "../tournament/gameInfo";
import { rulingHeadline } from "../tournament/outcome";
import { useHeading } from "../ui/hooks";
import { PhraseText } from "../ui/phrase";
import { Link } from "../ui/route";
import { useSettling } from "../ui/settling";
import { announceTurn, SoundButton } from "../ui/sound";
import { useWakeLock } from "../ui/wakeLock";
import { isTimed } from "./clock";
import { GameControls } from "./controls";
import { GameBoard } from "./gameBoard";
import { headingStyle } from "./heading";
import { Invitation } from "./invitation";
import { adoptNotation, lookChanges, lookOf } from "./look";
import { More } from "./more";
import { MoveList } from "./moves";
import { useShownGame } from "./ownGames";
import { Review } from "./review";
import { useReviewing } from "./reviewing";
import { isOver, isWaiting } from "./rules";
import { Seats } from "./seats";
import { type Session, useSession } from "./session";
import { statusOf } from "./status";
import { StatusMessage } from "./statusMessage";
import { hasJustChosen } from "./swap2";
import { describeSteps } from "./swap2Words";
import { describeRules, headline } from "./words";

export function GamePage({ id, notice, onMissing }: { id: string; notice?: string; onMissing(): void }) {
  const session = useSession(id, notice, onMissing);
  const { model, errorText } = session;
  const [query] = useState(location.search); // The session removes it from the address.
  useLayoutEffect(() => model.game && adoptNotation(model.game, query), [model.game?.id]);
  if (model.game && !errorText) return <GameView game={model.game} session={session} />;
  return (
    <main class="stack">
      <p role="alert">{errorText}</p>
      {errorText && <Link to="">Start a new game</Link>}
    </main>
  );
}

function GameView({ game, session }: { game: Game; session: Session }) {
  const { model, dispatch, seat, revoked } = session;
  const { moves } = model;
  const mySide = seat?.mark;
  const isMyTurn = mySide === game.turn;
  const reviewing = useReviewing(game, moves);
  const { step, goTo, winStep, position, comment } = reviewing;
  const inTournament = useTournamentOf(game, seat);
  const title = inTournament.ruling ? [rulingHeadline(game, inTournament.ruling, mySide)] : headline(game, mySide);
  const heading = useHeading(asText(title));
  lookChanges.use();
  const look = lookOf(game);
  useAutoNavigate(game, seat, inTournament.t);
  useShownGame(game);
  useWakeLock(!!seat && !isOver(game) && isTimed(game));
  useEffect(() => {
    if (isMyTurn && !hasJustChosen(game, game.turn)) announceTurn(game);
  }, [game.version, isMyTurn]);

  const isSettling = useSettling(`${isWaiting(game)} ${isOver(game)} ${game.swap2?.step}`);
  const inviting = isWaiting(game) && !game.seatReserved && mySide;
  const atEnd = step === game.moveCount && winStep === 0;
  const viewer = { mySide, revoked, atEnd, step: winStep === 0 ? step : undefined, comment, notes: inTournament.notes };
  return (
    <div class={`game ${inviting ? "" : "fitted"} ${isSettling ? "settling" : ""}`}>
      <div class="headline">
        <h1 ref={heading} tabIndex={-1} style={headingStyle(title)} aria-live="polite" aria-atomic="true">
          <PhraseText phrase={title} />
        </h1>
        <SoundButton />
        <More game={game} moves={moves} step={step} mySide={mySide} />
      </div>
      <div class="rules">
        {game.tournamentId && <TournamentLine {...inTournament} />}
        <p>{describeRules(game)}</p>
        {isKnownLadder(game.tournamentId) && (
          <LadderBar
            game={game}
            seat={seat}
            t={inTournament.t}
            onChange={inTournament.setTournament}
            isAnalyzing={reviewing.analysis.runner.busy}
          />
        )}
      </div>
      <Seats game={game} model={model} mySide={mySide} step={step} ruling={inTournament.ruling} />
      <main class="stage">
        {inviting ? <Invitation game={game} /> : <GameBoard game={game} session={session} position={position} />}
      </main>
      <div class="controls">
        <StatusMessage status={statusOf(game, model, viewer)} />
        <GameControls game={game} session={session} organizerControl={inTournament.organizerControl} />
        {isOver(game) && !!game.moveCount && (
          <Review
            game={game}
            moves={moves}
            mySide={mySide}
            reviewing={reviewing}
            onUse={() => dispatch({ type: "notice" })}
          />
        )}
      </div>
      <MoveList
        moves={moves}
        look={look}
        step={step}
        notes={describeSteps(game, mySide)}
        onStep={isOver(game) ? goTo : undefined}
      />
    </div>
  );
}
