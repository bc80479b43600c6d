import { useState } from "preact/hooks";
import { info } from "../api/server";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../lib/phrase";
import { useAutoNavigate } from "../tournament/autoNavigate";
import { Header } from "../ui/header";
import { useDoubleClickGuard, useHeading } from "../ui/hooks";
import { PhraseText } from "../ui/phrase";
import { Link } from "../ui/route";
import { analysisMessage, Graph, HintButton } from "./analysis";
import { Board } from "./board";
import { Buttons, confirmationsFor, Join } from "./controls";
import { DrawButton } from "./draw";
import { Invitation } from "./invitation";
import { type Action, pendingCell } from "./model";
import { More } from "./more";
import { MoveList } from "./moves";
import { notation } from "./notation";
import { canPlayFrom, PlayFromHere } from "./playFromHere";
import { RematchButtons, rematchMessage, rematchOf } from "./rematch";
import { Review, VariationSteps } from "./review";
import { useReviewing } from "./reviewing";
import { type Cell, isOver, isWaiting, letter, opposite, playerOf, sizeOf } from "./rules";
import { Seats } from "./seats";
import { SelectionButtons } from "./selection";
import { type Session, useSession } from "./session";
import { detail, headline, sendingMessage } from "./words";

export function GamePage({ id, notice, onMissing }: { id: string; notice?: string; onMissing(): void }) {
  const session = useSession(id, notice, onMissing);
  const { model, errorText } = session;
  if (model.game && !errorText) return <GameView game={model.game} session={session} />;
  return (
    <>
      <Header />
      <main class="stack">
        <p role="alert">{errorText}</p>
        {errorText && <Link to="">Start a new game</Link>}
      </main>
    </>
  );
}

function GameView({ game, session: { model, dispatch, seats } }: { game: Game; session: Session }) {
  notation.use();
  const { moves } = model;
  const total = game.moveCount ?? 0;
  const { step, goTo, analysis, win, variation, setVariation, position } = useReviewing(game, moves);
  const hasComputer = !info.use()?.computerDisabled;
  const [confirming, setConfirming] = useState<string>();
  const guard = useDoubleClickGuard();
  const mySide = seats[0]?.mark;
  useAutoNavigate(game, seats[0]);
  const title = headline(game, mySide);
  const heading = useHeading(`${asText(title)} · tictactoe`);
  const request = (action: Action) => dispatch({ type: "request", action });
  const select = (cell?: Cell) => dispatch({ type: "select", cell });
  function choose(cell: Cell, needsConfirmation?: boolean): void {
    setConfirming(undefined);
    dispatch({ type: "choose", cell, mySide, needsConfirmation });
  }

  const rematch = rematchOf(model);
  const awaitsAnswer = rematch?.state === "sent" || rematch?.state === "received";
  const open = isWaiting(game) && !game.seatReserved;
  const inviting = open && mySide;
  const confirmation = isOver(game) ? undefined : confirmationsFor(game).find(({ label }) => label === confirming);
  const facesComputer = mySide === game.turn && !!playerOf(game, opposite(game.turn))?.computer;
  const canHint = hasComputer && facesComputer && !game.tournamentId;
  const canAnalyze =
    hasComputer && isOver(game) && total > 0 && !analysis.action.busy && analysis.positions.length <= total;
  const statusMessage = [...detail(game, mySide), " ", ...(rematch ? rematchMessage(rematch) : [])];
  if (model.offering) statusMessage.push("You will offer a draw with your next move.");
  return (
    <div class={inviting ? "game" : "game fitted"}>
      <Header>
        <More game={game} moves={moves} />
      </Header>
      <h1 ref={heading} tabIndex={-1} aria-live="polite" aria-atomic="true">
        <PhraseText phrase={title} />
      </h1>
      <Seats game={game} model={model} mySide={mySide} step={step} />
      <main class="stage">
        {inviting ? (
          <Invitation id={game.id} />
        ) : (
          <Board
            position={position}
            toMove={mySide === game.turn ? letter(game.turn) : undefined}
            selected={model.selected}
            sent={pendingCell(model)}
            onChoose={choose}
            onEscape={() => select(undefined)}
          />
        )}
      </main>
      <div class="controls pinned" onClickCapture={guard}>
        <p class="message" aria-live="polite" aria-atomic="true">
          {model.notice && !confirmation ? (
            <span role="alert">{model.notice.text}</span>
          ) : (
            confirmation?.text ||
            sendingMessage(model.pending, sizeOf(game)) ||
            (variation && "Showing a forced win, not the actual game. Its last moves might be missing.") ||
            (!awaitsAnswer && analysisMessage(analysis, step, total)) || <PhraseText phrase={statusMessage} />
          )}
        </p>
        {analysis.positions.length > 0 && <Graph analysis={analysis} step={step} total={total} onStep={goTo} />}
        {variation && <VariationSteps game={game} variation={variation} onChange={setVariation} />}
        {isOver(game) && !variation && <Review game={game} moves={moves} step={step} onStep={goTo} />}
        {open && !mySide && <Join game={game} request={request} />}
        {model.selected ? (
          <SelectionButtons game={game} selected={model.selected} onSelect={select} onPlay={choose} />
        ) : (
          <div class="buttons">
            {rematch && <RematchButtons rematch={rematch} request={request} />}
            {(!rematch || isOver(game)) && (
              <Buttons
                game={game}
                seats={seats}
                request={request}
                confirming={confirming}
                onConfirming={setConfirming}
              />
            )}
            {mySide && !!game.turn && game.drawOffer !== mySide && !confirmation && (
              <DrawButton game={game} mySide={mySide} offering={model.offering} dispatch={dispatch} />
            )}
            {seats[0] && canHint && !confirmation && (
              <HintButton
                key={game.version}
                game={game}
                me={seats[0].me}
                onHint={(cell) => dispatch({ type: "hint", cell })}
              />
            )}
            {canAnalyze && !awaitsAnswer && (
              <button type="button" onClick={analysis.start}>
                Analyze
              </button>
            )}
            {win.length > 0 && (
              <button
                type="button"
                aria-pressed={!!variation}
                onClick={() => setVariation(variation ? undefined : { line: win, shownCount: 1 })}
              >
                Forced win
              </button>
            )}
            {isOver(game) && !awaitsAnswer && !variation && canPlayFrom(game, step) && (
              <PlayFromHere game={game} moves={moves} step={step} />
            )}
            {game.tournamentId && !confirmation && (isOver(game) || !mySide) && (
              <Link to={game.tournamentId} class="button">
                Standings
              </Link>
            )}
            {game.seatReserved && game.previousGameId && (
              <Link to={game.previousGameId} class="button">
                Previous game
              </Link>
            )}
          </div>
        )}
      </div>
      <MoveList moves={moves} size={sizeOf(game)} step={step} onStep={isOver(game) ? goTo : undefined} />
    </div>
  );
}
