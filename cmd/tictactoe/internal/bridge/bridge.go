// Package bridge lets a Gomocup engine or the built-in computer play on a server or in a local run. Both run on this
// machine. An engine has one process for each game in progress.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/notation"
)

const (
	// defaultMoveTime is the engine's time per move in a game with no clock, where the move timeout can be days.
	defaultMoveTime = 5 * time.Second
	// minMargin is the least time by which an engine can exceed what it was told and still meet the deadline. It covers
	// the pipes and a busy machine's scheduler, whose delays do not shrink with the clock.
	minMargin = 30 * time.Millisecond
)

var errNoTime = errors.New("time ran out before the engine had a chance to think about its move")

// A Mode specifies how a bridge manages processes and handles failures.
type Mode int

const (
	// OneGame stops the engine when its game ends.
	OneGame Mode = iota
	// ManyGames keeps a spare process (one that has no game yet) ready, because a game can start at any moment.
	ManyGames
	// LocalRun is for the games of a local run, which are played through Move instead of Choosers. The caller must call
	// Pool.Reserve before each game starts.
	LocalRun
)

// Config configures a Bridge.
type Config struct {
	Mode    Mode
	Program gomocup.Program
	// Pool limits the number of processes. Several bridges can share one pool.
	Pool *Pool
	// MoveTime, if not zero, is the maximum time that the engine is given for a move.
	MoveTime time.Duration
	// Report is called with a one-line description of each problem in a game.
	Report func(gameID, line string)
	// Trace, if not nil, is like gomocup.Program.Trace, but is also given the game that the line belongs to.
	Trace func(gameID, direction, line string)
}

// A Bridge chooses moves by asking an engine.
type Bridge struct {
	config Config
	// cannotClearBoard is set once the engine has failed to clear its board. Each later game gets a new process.
	cannotClearBoard atomic.Bool
	// complained is set once the engine's complaint about its settings has been reported.
	complained atomic.Bool
	// probes holds a *probe for each engine.Rules with which Swap2 has been needed.
	probes sync.Map
}

// New returns a bridge. It does not start any process.
func New(config Config) *Bridge {
	config.Program.Traits = &gomocup.Traits{}
	return &Bridge{config: config}
}

// WarmUp starts processes for games with the given rules, so that startup time is not charged to the engine's clock.
// With Swap2, it also finds out whether the engine supports that. It returns an error if the engine cannot play with
// those rules.
func (b *Bridge) WarmUp(ctx context.Context, processes int, rules client.Rules) error {
	if err := Check(rules); err != nil {
		return err
	}
	if rules.OpeningRule == engine.Swap2 {
		if _, err := b.supportsSwap2(ctx, rules); err != nil {
			return fmt.Errorf("the engine cannot start: %w", err)
		}
	}
	var spares []*process
	for range processes {
		spares = append(spares, b.config.Pool.addSpare(b, rules))
	}
	for _, spare := range spares {
		if _, err := spare.wait(ctx); err != nil {
			return fmt.Errorf("the engine cannot start: %w", err)
		}
	}
	return nil
}

// Check returns an error if no Gomocup engine can play with the given rules.
func Check(rules client.Rules) error {
	if rules.WinLength != gomocup.WinLength {
		return fmt.Errorf("a Gomocup engine plays only five in a row, not %d", rules.WinLength)
	}
	return nil
}

// End releases the process of a game that is over. It does not wait for the process.
func (b *Bridge) End(gameID string) { b.config.Pool.end(SeatKey{b, gameID}) }

// A question asks an engine for a move or for a step of Swap2, and stores the answer.
type question func(context.Context, *gomocup.Engine, gomocup.TimeLimits) error

// moveQuestion returns the question for the move that follows the given moves. It stores the answer in cell.
func moveQuestion(moves []engine.Cell, cell *engine.Cell) question {
	return func(ctx context.Context, e *gomocup.Engine, limits gomocup.TimeLimits) (err error) {
		*cell, err = e.Move(ctx, moves, limits)
		return err
	}
}

// engineFor returns a seat's engine once it is ready to be asked for the move that follows the given moves.
func (b *Bridge) engineFor(ctx context.Context, s *seat, moves []engine.Cell) (*gomocup.Engine, error) {
	e, err := s.process.wait(ctx)
	if err == nil && !e.CanContinue(moves) {
		s.process = b.prepare(s.process, s.key.GameID, s.rules)
		e, err = s.process.wait(ctx)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errNoTime
	}
	return e, err
}

// turnTime returns the whole time that a game allows for the current turn.
func turnTime(game client.Game) time.Duration { return game.Deadline.Sub(game.Updated) }

// timeFor returns the time limits to send to an engine whose answer is needed within the given duration. The duration
// already excludes network latency. timeFor subtracts a further margin in case the engine answers late.
func timeFor(game client.Game, within, moveTime time.Duration) gomocup.TimeLimits {
	within -= min(max(within/10, minMargin), time.Second)
	t := gomocup.TimeLimits{Move: within, Game: game.Rules.Clock.Initial, Left: game.TimeLeft(game.Turn)}
	if game.ClockRunning {
		spent := turnTime(game) - within
		t.Left -= spent
	}
	if t.Game != 0 {
		// The clock does not run during a first move, so the limit for that move can exceed the time on the clock.
		// Engines do not expect such a limit.
		t.Move = min(t.Move, t.Left)
	}
	if moveTime := moveTimeIn(game.Rules, moveTime); moveTime != 0 {
		t.Move = min(t.Move, moveTime)
	}
	return t
}

// MoveLimit returns the most time that the engine is given for a move, whatever its clock shows.
func (b *Bridge) MoveLimit(rules client.Rules) time.Duration {
	return min(cmp.Or(moveTimeIn(rules, b.config.MoveTime), rules.MoveTimeout), rules.MoveTimeout)
}

// moveTimeIn applies the default to Config.MoveTime. It returns zero if only the game's own limits apply.
func moveTimeIn(rules client.Rules, moveTime time.Duration) time.Duration {
	if rules.Clock.Initial == 0 {
		return cmp.Or(moveTime, defaultMoveTime)
	}
	return moveTime
}

// checkMove returns an error if an engine's move is illegal after the given moves.
func checkMove(cell engine.Cell, size int, moves, forbidden []engine.Cell) error {
	switch {
	case !notation.Default.On(size).Contains(cell):
		return fmt.Errorf("it played %s, which is off the board", gomocup.Point(cell))
	case slices.Contains(moves, cell):
		return fmt.Errorf("it played %s (%v), which is already taken", gomocup.Point(cell), cell)
	case slices.Contains(forbidden, cell):
		return fmt.Errorf("it played %s (%v), which renju forbids", gomocup.Point(cell), cell)
	default:
		return nil
	}
}

func (b *Bridge) reportLoss(gameID string, why error) {
	b.config.Report(gameID, fmt.Sprintf("the engine loses the game: %v", why))
}
