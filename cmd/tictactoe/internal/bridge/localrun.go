package bridge

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/match"
)

// localRunOverrun is how long an engine may exceed its time in a local run before it counts as hung.
const localRunOverrun = time.Second

// Move is localrun.Player's Move. The bridge must be in LocalRun mode. An engine that crashes is not restarted until
// its next game, because these games measure its strength.
func (b *Bridge) Move(ctx context.Context, game *match.Snapshot) (cell engine.Cell, took time.Duration, err error) {
	clocks := clocksOf(game)
	moves := game.Cells(game.MoveCount)
	s := b.config.Pool.acquire(SeatKey{b, clocks.ID}, clocks.Rules)
	defer b.config.Pool.release(s)
	cell, isKept := s.keptMoveAfter(moves)
	if !isKept {
		if took, err = b.timeAnswer(ctx, s, clocks, moves, moveQuestion(moves, &cell)); err != nil {
			return cell, took, b.fail(ctx, clocks, err)
		}
	}
	return cell, took, b.judge(clocks, checkMove(cell, clocks.Rules.Size, moves, game.ForbiddenCells()))
}

// Opening is localrun.Player's Opening. The engine is not charged for a step that the computer plays for it.
func (b *Bridge) Opening(
	ctx context.Context, game *match.Snapshot,
) (action engine.Swap2Action, took time.Duration, err error) {
	clocks := clocksOf(game)
	if b.LacksSwap2(clocks.Rules) {
		action, _, err = b.substitute().Opening(ctx, game)
		return action, 0, err
	}
	stones := game.Cells(game.MoveCount)
	s := b.config.Pool.acquire(SeatKey{b, clocks.ID}, clocks.Rules)
	defer b.config.Pool.release(s)
	if took, err = b.timeAnswer(ctx, s, clocks, stones, s.stepQuestion(stones, &action)); err != nil {
		return action, took, b.fail(ctx, clocks, err)
	}
	return action, took, b.judge(clocks, checkStones(action.Cells, clocks.Rules.Size, stones))
}

// fail reports the engine's failure and returns it, unless the run has been interrupted.
func (b *Bridge) fail(ctx context.Context, game client.Game, failure error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	b.reportLoss(game.ID, failure)
	return failure
}

// judge reports an illegal move, if illegal is not nil. It returns the error that makes the engine lose.
func (b *Bridge) judge(game client.Game, illegal error) error {
	if illegal != nil {
		b.reportLoss(game.ID, illegal)
	}
	if game.Rules.Strict { // The server records the illegal move.
		return nil
	}
	return illegal
}

// timeAnswer asks the engine a question, and measures the time until it answers.
func (b *Bridge) timeAnswer(
	ctx context.Context, s *seat, game client.Game, moves []engine.Cell, ask question,
) (took time.Duration, err error) {
	e, err := b.engineFor(ctx, s, moves)
	if err != nil {
		return 0, err
	}
	e.WaitAfterMove()
	allowed := turnTime(game)
	limits := timeFor(game, allowed, b.config.MoveTime)
	if moveTime := moveTimeIn(game.Rules, b.config.MoveTime); moveTime != 0 {
		allowed = min(allowed, moveTime)
	}
	ctx, cancel := gomocup.WithTimeout(ctx, allowed+localRunOverrun)
	defer cancel()
	asked := time.Now()
	err = ask(ctx, e, limits)
	return time.Since(asked), err
}

// clocksOf returns a game's ID, rules and times, without its board.
func clocksOf(game *match.Snapshot) client.Game {
	return client.Game{
		ID: string(game.ID), Rules: play.ToSDK(game.Setup.Rules), Turn: game.Turn(),
		XTimeLeft: game.TimeLeft(engine.X), OTimeLeft: game.TimeLeft(engine.O), ClockRunning: game.ClockRunning(),
		Updated: game.Updated, Deadline: game.Deadline(nil),
	}
}
