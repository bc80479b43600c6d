import { useEffect, useState } from "preact/hooks";
import { Board, type BoardProps } from "./board";
import { Join, Rematch, Resign } from "./controls";
import { follow } from "./follow";
import type { Game } from "./gen/tictactoe/v1/tictactoe_pb";
import { useActions, useHeading, useTask } from "./hooks";
import { Invitation } from "./invitation";
import { callAs, type Seat, seatsIn, sit } from "./players";
import { Review } from "./review";
import { cameFrom, Link } from "./route";
import { isCancelled, isOver, isWaiting, letter, type Spot } from "./rules";
import { Seats } from "./seats";
import { api } from "./server";
import { detail, headline } from "./words";

export function GamePage({ id }: { id: string }) {
  const [game, setGame] = useState<Game>();
  // A reply and the stream may bring versions in either order.
  const onGame = (next?: Game) => setGame((shown) => (next && next.version >= (shown?.version ?? 0) ? next : shown));
  const problem = useTask((signal) => follow(id, signal, onGame));
  if (game && !problem) return <GameView game={game} onGame={onGame} />;
  return (
    <main class="notice">
      <p role="alert">{problem}</p>
      {problem && <Link to="">Start a game of your own</Link>}
    </main>
  );
}

function GameView({ game, onGame }: { game: Game; onGame(game?: Game): void }) {
  const actions = useActions();
  const [earlier, setEarlier] = useState<BoardProps>();
  const [, seatChanged] = useState<Seat>();
  const [seat, otherSeat] = seatsIn(game);
  const waiting = isWaiting(game);
  const before = cameFrom();
  const inviting = waiting && seat && !before;
  const unanswered = before && !(game.x && game.o);
  const title = unanswered ? `Rematch ${waiting ? "offered" : "declined or called off"}` : headline(game, seat?.mark);
  const heading = useHeading(`${title} · tictactoe`);
  useEffect(() => {
    // A refusal is out of date once the game has moved on.
    if (game.version > 0) actions.setProblem("");
  }, [game.version, actions.setProblem]);

  function play(spot: Spot): void {
    if (!seat || isOver(game)) return;
    const request = { gameId: game.id, ...spot, moveNumber: (game.moveCount ?? 0) + 1 };
    actions.run(async (signal) =>
      onGame((await callAs(seat.me, signal, (options) => api.move(request, options))).game),
    );
  }

  function switchTo(other: Seat): void {
    sit(game.id, other.me);
    seatChanged(other);
  }

  const toMove = seat?.mark === game.turn ? letter(game.turn) : undefined;
  const position = earlier ?? { rows: game.rows, last: game.lastMove, line: game.winningLine };
  const controls = { game, actions, onGame };
  return (
    <main class="game">
      <div class="state" aria-live="polite" aria-atomic="true">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <p class="quiet">{detail(game)}</p>
      </div>
      <Seats game={game} mine={seat?.mark} vacant={before ? "Kept for your opponent" : "Open seat"} />
      {waiting && !seat && <Join {...controls} />}
      <div class="stage">
        {inviting ? <Invitation id={game.id} /> : <Board {...position} toMove={toMove} onPlay={play} />}
        {isOver(game) && <Review game={game} onStep={setEarlier} />}
      </div>
      <div class="controls">
        <p role="alert">{actions.problem}</p>
        <div class="buttons">
          {inviting && <Join {...controls} seat={seat} />}
          {seat && !isOver(game) && <Resign key={waiting} {...controls} seat={seat} />}
          {seat && isOver(game) && !isCancelled(game) && <Rematch {...controls} seat={seat} />}
          {otherSeat && !isOver(game) && (
            <button type="button" onClick={() => switchTo(otherSeat)}>
              Play {letter(otherSeat.mark)} in this tab
            </button>
          )}
          {unanswered && (
            <Link to={before} class="button">
              The game before
            </Link>
          )}
          {isOver(game) && (
            <Link to="" class="button">
              New game
            </Link>
          )}
        </div>
      </div>
    </main>
  );
}
