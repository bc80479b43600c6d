// Package bridge lets a Gomocup engine play on a server. The engine runs on this machine, with one process for each
// game in progress.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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
	// overrun is how long an engine may exceed the time that it was given, if the game's deadline allows that.
	// contestOverrun replaces it in Contest mode.
	overrun, contestOverrun = 3 * time.Second, time.Second
	// minThinkTime is the minimum time that an engine must have had for a late answer to count as its own failure.
	// See hadChanceToThink for games with short time limits.
	minThinkTime = 100 * time.Millisecond
	// minMargin is the least time by which an engine can exceed what it was told and still meet the deadline. It covers
	// the pipes and a busy machine's scheduler, whose delays do not shrink with the clock.
	minMargin = 30 * time.Millisecond
	// resignTimeout is how long to keep trying to resign a game.
	resignTimeout = 30 * time.Second
)

var errNoTime = errors.New("time ran out before the engine had a chance to think about its move")

// A Mode specifies how a bridge manages processes and handles failures.
type Mode int

const (
	// OneGame stops the engine when its game ends.
	OneGame Mode = iota
	// ManyGames keeps a spare process (one that has no game yet) ready, because a game can start at any moment.
	ManyGames
	// Contest is for games that measure the engine's strength. The engine is not restarted after a crash, and is
	// allowed less overrun. The caller must call Pool.Reserve before each game starts.
	Contest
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
	// answersAbout and ignoresAbout record how the engine handles ABOUT. An engine that ignores it is not asked again.
	answersAbout, ignoresAbout atomic.Bool
	// complained is set once the engine's complaint about its settings has been reported.
	complained atomic.Bool
}

// New returns a bridge. It does not start any process.
func New(config Config) *Bridge { return &Bridge{config: config} }

// WarmUp starts processes for games with the given rules, so that startup time is not charged to the engine's clock.
// It returns an error if the engine cannot play with those rules.
func (b *Bridge) WarmUp(ctx context.Context, processes int, rules client.Rules) error {
	if err := Check(rules); err != nil {
		return err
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
	cell, err := b.ask(ctx, s, game)
	if errors.Is(err, gomocup.ErrCrashed) && !s.crashed && b.config.Mode != Contest {
		s.crashed = true
		s.process = b.prepare(s.process, game.ID, game.Rules)
		b.config.Report(game.ID, fmt.Sprintf("restarting the engine: %v", err))
		cell, err = b.ask(ctx, s, game)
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
	illegal := checkMove(game, cell)
	if illegal != nil && !game.Rules.Strict {
		return b.resign(game, illegal)
	} else if illegal != nil { // The server ends the game, and records the illegal move.
		b.config.Report(game.ID, fmt.Sprintf("the engine loses the game: %v", illegal))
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

// ask returns the engine's move.
func (b *Bridge) ask(ctx context.Context, s *seat, game client.Game) (cell engine.Cell, err error) {
	moves := make([]engine.Cell, len(game.Moves))
	for i, move := range game.Moves {
		moves[i] = move.Cell
	}
	e, err := b.engineFor(ctx, s, moves)
	if err != nil {
		return cell, err
	}
	tolerance := overrun
	if b.config.Mode == Contest {
		tolerance = contestOverrun
	}
	deadline, _ := ctx.Deadline()
	tooLittleTime := !hadChanceToThink(game, time.Until(deadline))
	e.WaitAfterMove() // Wait first, so that the engine is not promised time that has already passed.
	allowed := timeFor(game, time.Until(deadline), b.config.MoveTime)
	ctx, cancel := context.WithTimeout(ctx, allowed.Move+tolerance)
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

// timeFor returns the time limits to send to an engine whose answer is needed within the given duration. The duration
// already excludes network latency. timeFor subtracts a further margin in case the engine answers late.
func timeFor(game client.Game, within, moveTime time.Duration) gomocup.TimeLimits {
	within -= min(max(within/10, minMargin), time.Second)
	t := gomocup.TimeLimits{Move: within, Game: game.Rules.Clock.Initial, Left: game.TimeLeft(game.Turn)}
	if game.ClockRunning {
		spent := game.Deadline.Sub(game.Updated) - within
		t.Left -= spent
	}
	if t.Game == 0 {
		moveTime = cmp.Or(moveTime, defaultMoveTime)
	} else {
		// The clock does not run during a first move, so the limit for that move can exceed the time on the clock.
		// Engines do not expect such a limit.
		t.Move = min(t.Move, t.Left)
	}
	if moveTime != 0 {
		t.Move = min(t.Move, moveTime)
	}
	return t
}

func checkMove(game client.Game, cell engine.Cell) error {
	switch {
	case !notation.Default.On(game.Rules.Size).Contains(cell):
		return fmt.Errorf("it played %s, which is off the board", gomocup.Point(cell))
	case game.At(cell) != engine.None:
		return fmt.Errorf("it played %s (%v), which is already taken", gomocup.Point(cell), cell)
	case slices.Contains(game.ForbiddenCells, cell):
		return fmt.Errorf("it played %s (%v), which renju forbids", gomocup.Point(cell), cell)
	default:
		return nil
	}
}

// resign resigns a game because the engine has failed. It does not use the turn's context, so it works even after the
// time for the move has run out.
func (b player) resign(game client.Game, why error) (engine.Cell, error) {
	b.config.Report(game.ID, fmt.Sprintf("the engine loses the game: %v", why))
	ctx, cancel := context.WithTimeout(b.lifetime, resignTimeout)
	defer cancel()
	_, _ = b.client.ReportFailure(ctx, game.ID) // If this fails, the game is over or will run out of time.
	return engine.Cell{}, client.ErrNoMove
}
