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

// Choosers returns the functions that ask the engine for moves and for steps of Swap2. They can be used until lifetime
// is done. If the engine fails, it loses only the game in which it failed.
func (b *Bridge) Choosers(lifetime context.Context, c *client.Client) (client.Chooser, client.OpeningChooser) {
	p := player{b, c, lifetime}
	return p.choose, p.chooseOpening
}

// A player is a bridge that plays through a client.
type player struct {
	*Bridge
	client   *client.Client
	lifetime context.Context
}

func (b player) choose(ctx context.Context, game client.Game) (cell engine.Cell, err error) {
	moves, err := b.movesOf(game)
	if err != nil {
		return cell, err
	}
	s := b.config.Pool.acquire(SeatKey{b.Bridge, game.ID}, game.Rules)
	defer b.config.Pool.release(s)
	cell, isKept := s.keptMoveAfter(moves)
	if !isKept {
		if err := b.askOrResign(ctx, s, game, moves, moveQuestion(moves, &cell)); err != nil {
			return cell, err
		}
	}
	if err := b.resignIfIllegal(game, checkMove(cell, game.Rules.Size, moves, game.ForbiddenCells)); err != nil {
		return cell, err
	}
	b.awaitSpare(ctx, game)
	return cell, nil
}

func (b player) chooseOpening(ctx context.Context, game client.Game) (action engine.Swap2Action, err error) {
	stones, err := b.movesOf(game)
	if err != nil {
		return action, err
	}
	// The seat comes first, so that the game's process starts while a probe runs or the computer thinks.
	s := b.config.Pool.acquire(SeatKey{b.Bridge, game.ID}, game.Rules)
	defer b.config.Pool.release(s)
	if !b.playsOwnStep(ctx, game) {
		return b.substitute().ChooseOpening(ctx, game)
	}
	if err := b.askOrResign(ctx, s, game, stones, s.stepQuestion(stones, &action)); err != nil {
		return action, err
	}
	return action, b.resignIfIllegal(game, checkStones(action.Cells, game.Rules.Size, stones))
}

// playsOwnStep reports whether to ask the engine for a step of Swap2. If the bridge was not warmed up with the game's
// rules, that is not known yet, and only a part of the turn can be spent on finding out.
func (b *Bridge) playsOwnStep(ctx context.Context, game client.Game) bool {
	deadline, _ := ctx.Deadline()
	timeout := time.Until(deadline) / 2
	if game.ClockRunning { // The time is also needed for the rest of the game.
		timeout = time.Until(deadline) / 10
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	supported, err := b.supportsSwap2(ctx, game.Rules)
	if errors.Is(err, context.DeadlineExceeded) {
		b.config.Report(game.ID,
			"it is not known yet whether the engine supports Swap2, so the built-in computer makes this choice")
		return false
	}
	return supported || err != nil // An engine that cannot start fails in the same way as for a move.
}

// movesOf returns the cells of a game's moves. It resigns the game if the engine cannot play with its rules.
func (b player) movesOf(game client.Game) ([]engine.Cell, error) {
	if err := Check(game.Rules); err != nil {
		return nil, b.resign(game, err)
	}
	cells := make([]engine.Cell, len(game.Moves))
	for i, move := range game.Moves {
		cells[i] = move.Cell
	}
	return cells, nil
}

// askOrResign asks the engine a question, and restarts it after its first crash in a game. It returns
// client.ErrNoMove if there is no answer.
func (b player) askOrResign(ctx context.Context, s *seat, game client.Game, moves []engine.Cell, q question) error {
	err := b.ask(ctx, s, game, moves, q)
	if errors.Is(err, gomocup.ErrCrashed) && !s.crashed {
		s.crashed = true
		s.process = b.prepare(s.process, game.ID, game.Rules)
		b.config.Report(game.ID, fmt.Sprintf("restarting the engine: %v", err))
		err = b.ask(ctx, s, game, moves, q)
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(ctx.Err(), context.Canceled):
		return client.ErrNoMove
	case errors.Is(err, errNoTime): // The server ends the game, unless an outage has extended the deadline.
		b.config.Report(game.ID, err.Error())
		return client.ErrNoMove
	case err != nil:
		return b.resign(game, err)
	default:
		return nil
	}
}

// resignIfIllegal handles an illegal answer, if illegal is not nil. It returns nil if the answer should be sent.
func (b player) resignIfIllegal(game client.Game, illegal error) error {
	if illegal == nil {
		return nil
	}
	if !game.Rules.Strict {
		return b.resign(game, illegal)
	}
	b.reportLoss(game.ID, illegal) // The server ends the game, and records the illegal move.
	return nil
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

// ask asks the engine a question, with the time that is left until ctx's deadline.
func (b *Bridge) ask(ctx context.Context, s *seat, game client.Game, moves []engine.Cell, q question) error {
	e, err := b.engineFor(ctx, s, moves)
	if err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	tooLittleTime := !hadChanceToThink(game, time.Until(deadline))
	e.WaitAfterMove() // Wait first, so that the engine is not promised time that has already passed.
	allowed := timeFor(game, time.Until(deadline), b.config.MoveTime)
	ctx, cancel := context.WithTimeout(ctx, allowed.Move+overrun)
	defer cancel()
	err = q(ctx, e, allowed)
	if tooLittleTime && errors.Is(err, gomocup.ErrTimeout) {
		return errNoTime
	}
	return err
}

// hadChanceToThink reports whether an engine whose answer is needed within the given duration is to blame if it is
// late. It is not if nearly all of the turn was spent elsewhere, such as in waiting for a process. The SDK reserves up
// to half of a short turn, so a quarter of the turn is enough.
func hadChanceToThink(game client.Game, within time.Duration) bool {
	return within >= min(minThinkTime, turnTime(game)/4)
}

// resign resigns a game because the engine has failed. It does not use the turn's context, so it works even after the
// time for the move has run out. It returns client.ErrNoMove.
func (b player) resign(game client.Game, why error) error {
	b.reportLoss(game.ID, why)
	ctx, cancel := context.WithTimeout(b.lifetime, resignTimeout)
	defer cancel()
	_, _ = b.client.ReportFailure(ctx, game.ID) // If this fails, the game is over or will run out of time.
	return client.ErrNoMove
}
