package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

const (
	// overrun is how long an engine may exceed the time that it was given, if the game's deadline allows that.
	overrun = 3 * time.Second
	// minThinkTime is the minimum time that an engine must have had for a late answer to count as its own failure.
	// See hadChanceToThink for games with short time limits.
	minThinkTime = 100 * time.Millisecond
	// resignTimeout is how long to keep trying to resign a game.
	resignTimeout = 30 * time.Second
)

// Chooser returns a client.Chooser that asks the engine for moves. It can be used until lifetime is done.
// If the engine fails, it loses only the game in which it failed.
func (b *Bridge) Chooser(lifetime context.Context, c *client.Client) client.Chooser {
	return player{b, c, lifetime}.choose
}

// A player is a bridge that plays through a client.
type player struct {
	*Bridge
	client   *client.Client
	lifetime context.Context
}

func (b player) choose(ctx context.Context, game client.Game) (engine.Cell, error) {
	if err := Check(game.Rules); err != nil {
		return b.resign(game, err)
	}
	if len(game.Moves) != game.MoveCount {
		return engine.Cell{}, client.ErrMovesUnknown
	}
	s := b.config.Pool.acquire(SeatKey{b.Bridge, game.ID}, game.Rules)
	defer b.config.Pool.release(s)
	moves := make([]engine.Cell, len(game.Moves))
	for i, move := range game.Moves {
		moves[i] = move.Cell
	}
	cell, err := b.ask(ctx, s, game, moves)
	if errors.Is(err, gomocup.ErrCrashed) && !s.crashed {
		s.crashed = true
		s.process = b.prepare(s.process, game.ID, game.Rules)
		b.config.Report(game.ID, fmt.Sprintf("restarting the engine: %v", err))
		cell, err = b.ask(ctx, s, game, moves)
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(ctx.Err(), context.Canceled):
		return cell, client.ErrNoMove
	case errors.Is(err, errNoTime): // The server ends the game, unless an outage has extended the deadline.
		b.config.Report(game.ID, err.Error())
		return cell, client.ErrNoMove
	case err != nil:
		return b.resign(game, err)
	}
	illegal := checkMove(cell, game.Rules.Size, moves, game.ForbiddenCells)
	if illegal != nil && !game.Rules.Strict {
		return b.resign(game, illegal)
	} else if illegal != nil { // The server ends the game, and records the illegal move.
		b.reportLoss(game.ID, illegal)
	}
	b.awaitSpare(ctx, game)
	return cell, nil
}

// awaitSpare delays a move if the process for a tournament's next game is still starting. That game begins as soon as
// this one ends, so any remaining startup time would count against the engine's first move. awaitSpare waits for at
// most half of the time left for the move, and only in a game with no clock, where the delay costs nothing.
func (b *Bridge) awaitSpare(ctx context.Context, game client.Game) {
	if b.config.Mode != ManyGames || game.TournamentID == "" || game.Rules.Clock.Initial != 0 {
		return
	}
	if spare := b.config.Pool.nextSpare(b); spare != nil {
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
		_, _ = spare.wait(ctx) // Any failure is reported by the game that gets this process.
	}
}

// ask returns the engine's move.
func (b *Bridge) ask(
	ctx context.Context, s *seat, game client.Game, moves []engine.Cell,
) (cell engine.Cell, err error) {
	e, err := b.engineFor(ctx, s, moves)
	if err != nil {
		return cell, err
	}
	deadline, _ := ctx.Deadline()
	tooLittleTime := !hadChanceToThink(game, time.Until(deadline))
	e.WaitAfterMove() // Wait first, so that the engine is not promised time that has already passed.
	allowed := timeFor(game, time.Until(deadline), b.config.MoveTime)
	ctx, cancel := context.WithTimeout(ctx, allowed.Move+overrun)
	defer cancel()
	cell, err = e.Move(ctx, moves, allowed)
	if tooLittleTime && errors.Is(err, gomocup.ErrTimeout) {
		return cell, errNoTime
	}
	return cell, err
}

// hadChanceToThink reports whether an engine whose answer is needed within the given duration is to blame if it is
// late. It is not if nearly all of the turn was spent elsewhere, such as in waiting for a process. The SDK reserves up
// to half of a short turn, so a quarter of the turn is enough.
func hadChanceToThink(game client.Game, within time.Duration) bool {
	return within >= min(minThinkTime, game.Deadline.Sub(game.Updated)/4)
}

// resign resigns a game because the engine has failed. It does not use the turn's context, so it works even after the
// time for the move has run out.
func (b player) resign(game client.Game, why error) (engine.Cell, error) {
	b.reportLoss(game.ID, why)
	ctx, cancel := context.WithTimeout(b.lifetime, resignTimeout)
	defer cancel()
	_, _ = b.client.ReportFailure(ctx, game.ID) // If this fails, the game is over or will run out of time.
	return engine.Cell{}, client.ErrNoMove
}
