import { useState } from "preact/hooks";
import { info } from "../api/server";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { asText } from "../lib/phrase";
import { useUsher } from "../tournament/usher";
import { Header } from "../ui/header";
import { useDoubleClickGuard, useHeading } from "../ui/hooks";
import { Link } from "../ui/route";
import { Say } from "../ui/say";
import { AimButtons } from "./aim";
import { Graph, HintButton, remark } from "./analysis";
import { Board } from "./board";
import { Buttons, Join, questionsFor } from "./controls";
import { DrawButton } from "./draw";
import { Invitation } from "./invitation";
import { type Action, pendingSpot } from "./model";
import { More } from "./more";
import { MoveList } from "./moves";
import { notation } from "./notation";
import { canPlayOn, PlayOn } from "./playon";
import { RematchButtons, rematchNews, rematchOf } from "./rematch";
import { Review, VariationSteps } from "./review";
import { useReviewing } from "./reviewing";
import { isOver, isWaiting, letter, opposite, playerOf, type Spot, sizeOf } from "./rules";
import { Seats } from "./seats";
import { type Session, useSession } from "./session";
import { detail, headline, sending } from "./words";

export function GamePage({ id, notice, onMissing }: { id: string; notice?: string; onMissing(): void }) {
  const session = useSession(id, notice, onMissing);
  const { model, problem } = session;
  if (model.game && !problem) return <GameView game={model.game} session={session} />;
  return (
    <>
      <Header />
      <main class="stack">
        <p role="alert">{problem}</p>
        {problem && <Link to="">Start a new game</Link>}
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
  const [asking, setAsking] = useState<string>();
  const guard = useDoubleClickGuard();
  const mine = seats[0]?.mark;
  useUsher(game, seats[0]);
  const title = headline(game, mine);
  const heading = useHeading(`${asText(title)} · tictactoe`);
  const request = (action: Action) => dispatch({ type: "request", action });
  const aim = (spot?: Spot) => dispatch({ type: "aim", spot });
  function choose(spot: Spot, unsure?: boolean): void {
    setAsking(undefined);
    dispatch({ type: "choose", spot, mine, unsure });
  }

  const rematch = rematchOf(model);
  const awaitsAnswer = rematch?.state === "sent" || rematch?.state === "received";
  const open = isWaiting(game) && !game.seatReserved;
  const inviting = open && mine;
  const question = isOver(game) ? undefined : questionsFor(game).find(({ label }) => label === asking);
  const facesComputer = mine === game.turn && !!playerOf(game, opposite(game.turn))?.computer;
  const mayHint = hasComputer && facesComputer && !game.tournamentId;
  const mayAnalyse =
    hasComputer && isOver(game) && total > 0 && !analysis.action.busy && analysis.positions.length <= total;
  const news = [...detail(game, mine), " ", ...(rematch ? rematchNews(rematch) : [])];
  if (model.offering) news.push("You will offer a draw with your next move.");
  return (
    <div class={inviting ? "game" : "game fitted"}>
      <Header>
        <More game={game} moves={moves} />
      </Header>
      <h1 ref={heading} tabIndex={-1} aria-live="polite" aria-atomic="true">
        <Say phrase={title} />
      </h1>
      <Seats game={game} model={model} mine={mine} step={step} />
      <main class="stage">
        {inviting ? (
          <Invitation id={game.id} />
        ) : (
          <Board
            position={position}
            toMove={mine === game.turn ? letter(game.turn) : undefined}
            aim={model.aim}
            sent={pendingSpot(model)}
            onChoose={choose}
            onEscape={() => aim(undefined)}
          />
        )}
      </main>
      <div class="controls pinned" onClickCapture={guard}>
        <p class="message" aria-live="polite" aria-atomic="true">
          {model.notice && !question ? (
            <span role="alert">{model.notice.text}</span>
          ) : (
            question?.text ||
            sending(model.pending, sizeOf(game)) ||
            (variation && "Showing the forced win as far as the computer found it, not the actual game.") ||
            (!awaitsAnswer && remark(analysis, step, total)) || <Say phrase={news} />
          )}
        </p>
        {analysis.positions.length > 0 && <Graph analysis={analysis} step={step} total={total} onStep={goTo} />}
        {variation && <VariationSteps game={game} variation={variation} onChange={setVariation} />}
        {isOver(game) && !variation && <Review game={game} moves={moves} step={step} onStep={goTo} />}
        {open && !mine && <Join game={game} request={request} />}
        {model.aim ? (
          <AimButtons game={game} aim={model.aim} onAim={aim} onPlay={choose} />
        ) : (
          <div class="buttons">
            {rematch && <RematchButtons rematch={rematch} request={request} />}
            {(!rematch || isOver(game)) && (
              <Buttons game={game} seats={seats} request={request} asking={asking} onAsk={setAsking} />
            )}
            {mine && !!game.turn && game.drawOffer !== mine && !question && (
              <DrawButton game={game} mine={mine} offering={model.offering} dispatch={dispatch} />
            )}
            {seats[0] && mayHint && !question && (
              <HintButton
                key={game.version}
                game={game}
                me={seats[0].me}
                onHint={(spot) => dispatch({ type: "hint", spot })}
              />
            )}
            {mayAnalyse && !awaitsAnswer && (
              <button type="button" onClick={analysis.start}>
                Analyze
              </button>
            )}
            {win.length > 0 && (
              <button
                type="button"
                aria-pressed={!!variation}
                onClick={() => setVariation(variation ? undefined : { line: win, shown: 1 })}
              >
                Forced win
              </button>
            )}
            {isOver(game) && !awaitsAnswer && !variation && canPlayOn(game, step) && (
              <PlayOn game={game} moves={moves} step={step} />
            )}
            {game.tournamentId && !question && (isOver(game) || !mine) && (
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
