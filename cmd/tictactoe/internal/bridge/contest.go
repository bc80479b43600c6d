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

// contestOverrun is how long an engine may exceed its time in a local run before it counts as hung.
const contestOverrun = time.Second

// Move is localrun.Player's Move. The bridge must be in Contest mode. An engine that crashes is not restarted until
// its next game, because these games measure its strength.
func (b *Bridge) Move(ctx context.Context, game *match.Snapshot) (cell engine.Cell, took time.Duration, err error) {
	clocks, _ := clocksOf(game)
	moves := make([]engine.Cell, game.MoveCount)
	for i := range moves {
		moves[i] = game.Move(i).Cell
	}
	cell, took, err = b.timeMove(ctx, clocks, moves)
	if ctx.Err() != nil {
		return cell, took, ctx.Err()
	} else if err != nil {
		b.reportLoss(clocks.ID, err)
		return cell, took, err
	}
	if illegal := checkMove(cell, clocks.Rules.Size, moves, game.ForbiddenCells()); illegal != nil {
		b.reportLoss(clocks.ID, illegal)
		if !clocks.Rules.Strict { // In a strict game, the server records the illegal move.
			return cell, took, illegal
		}
	}
	return cell, took, nil
}

// timeMove asks the engine for its move, and measures the time from the question to the answer.
func (b *Bridge) timeMove(
	ctx context.Context, game client.Game, moves []engine.Cell,
) (cell engine.Cell, took time.Duration, err error) {
	s := b.config.Pool.acquire(SeatKey{b, game.ID}, game.Rules)
	defer b.config.Pool.release(s)
	e, err := b.engineFor(ctx, s, moves)
	if err != nil {
		return cell, 0, err
	}
	e.WaitAfterMove()
	allowed := game.Deadline.Sub(game.Updated)
	limits := timeFor(game, allowed, b.config.MoveTime)
	if moveTime := moveTimeIn(game.Rules, b.config.MoveTime); moveTime != 0 {
		allowed = min(allowed, moveTime)
	}
	ctx, cancel := gomocup.WithTimeout(ctx, allowed+contestOverrun)
	defer cancel()
	asked := time.Now()
	cell, err = e.Move(ctx, moves, limits)
	return cell, time.Since(asked), err
}

// clocksOf returns a game's ID, rules and times without its board, and the time that is allowed for the next move.
func clocksOf(game *match.Snapshot) (clocks client.Game, allowed time.Duration) {
	clocks = client.Game{
		ID: string(game.ID), Rules: play.ToSDK(game.Setup.Rules), Turn: game.Turn(),
		XTimeLeft: game.TimeLeft(engine.X), OTimeLeft: game.TimeLeft(engine.O), ClockRunning: game.ClockRunning(),
		Updated: game.Updated, Deadline: game.Deadline(nil),
	}
	return clocks, clocks.Deadline.Sub(clocks.Updated)
}
