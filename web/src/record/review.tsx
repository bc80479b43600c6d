// The review of one game from a record. It has the same layout as the page of a finished game.

import { useMemo } from "preact/hooks";
import { Board } from "../game/board";
import { headingStyle } from "../game/heading";
import { lookChanges, lookOf } from "../game/look";
import { More } from "../game/more";
import { MoveList } from "../game/moves";
import { Review } from "../game/review";
import { useReviewing } from "../game/reviewing";
import { Seats } from "../game/seats";
import { statusOf } from "../game/status";
import { StatusMessage } from "../game/statusMessage";
import { describeSteps } from "../game/swap2Words";
import { describeRules, headline } from "../game/words";
import { type Game, GameStatus, type ReadRecordResponse } from "../gen/tictactoe/v1/tictactoe_pb";
import { asText, type Phrase } from "../lib/phrase";
import { contrastRuling, rulingHeadline } from "../tournament/outcome";
import { useHeading } from "../ui/hooks";
import { PhraseText } from "../ui/phrase";
import { Slots } from "../ui/slots";
import { gameOf, modelOf, noteOf, withKnownClock } from "./game";
import { showForm, showGame, showList } from "./places";
import type { Source } from "./source";

interface Props {
  source: Source;
  record: ReadRecordResponse;
  gameIndex: number;
}

function titleOf(game: Game, record: ReadRecordResponse): Phrase {
  if (record.ruling) return [rulingHeadline(game, record.ruling)];
  return record.game?.status === GameStatus.IN_PROGRESS ? ["No result"] : headline(game);
}

function ignore(): void {}

export function RecordReview({ source, record, gameIndex }: Props) {
  const game = useMemo(() => gameOf(record), [record]);
  const model = useMemo(() => modelOf(game, record), [record]);
  const { moves, ruling, games } = record;
  const reviewing = useReviewing(game, moves);
  const { step, goTo, winStep, position, comment } = reviewing;
  lookChanges.use();
  const look = lookOf(game);
  const title = titleOf(game, record);
  const heading = useHeading(asText(title));
  const atEnd = step === game.moveCount && winStep === 0;
  const viewer = {
    atEnd,
    step: winStep === 0 ? step : undefined,
    // The note can be long, so it follows the progress of the analysis.
    comment: atEnd ? `${comment} ${noteOf(record)}`.trim() : comment,
    notes: atEnd ? [contrastRuling(game, ruling)] : [],
  };
  return (
    <div class="game fitted">
      <div class="headline">
        <h1 ref={heading} tabIndex={-1} style={headingStyle(title)}>
          <PhraseText phrase={title} />
        </h1>
        <More game={game} moves={moves} step={step} />
      </div>
      <div class="rules">
        <p>
          {games.length > 1 && `Game ${gameIndex + 1} of ${games.length} · `}
          {describeRules(game)}
        </p>
      </div>
      <Seats game={withKnownClock(game, record)} model={model} step={step} ruling={ruling} />
      <main class="stage">
        <Board position={position} look={look} onChoose={ignore} onEscape={ignore} />
      </main>
      <div class="controls">
        <StatusMessage status={statusOf(game, model, viewer)} />
        <RecordControls source={source} record={record} gameIndex={gameIndex} />
        {moves.length > 0 && <Review game={game} moves={moves} reviewing={reviewing} onUse={ignore} />}
      </div>
      <MoveList moves={moves} look={look} step={step} notes={describeSteps(game)} onStep={goTo} />
    </div>
  );
}

function RecordControls({ source, record: { games }, gameIndex }: Props) {
  const hasNext = gameIndex + 1 < games.length;
  return (
    <Slots label="Record">
      {games.length > 1 && (
        <button type="button" onClick={() => showList(source)}>
          All games
        </button>
      )}
      {games.length > 1 && (
        <button type="button" aria-disabled={!hasNext} onClick={() => hasNext && showGame(source, gameIndex + 1)}>
          Next game
        </button>
      )}
      <button type="button" onClick={showForm}>
        Change record
      </button>
    </Slots>
  );
}
