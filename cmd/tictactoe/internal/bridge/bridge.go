// Package bridge lets a Gomocup engine play on a server. The engine runs on this
// machine, with a process for each game in progress.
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
	// defaultMoveTime is for a game with no clock, in which a move may be allowed days.
	defaultMoveTime = 5 * time.Second
	// overrun is how far an engine may go past the time that it was told, if the game has it to spare.
	overrun, contestOverrun = 3 * time.Second, time.Second
	// fairTime is the least that an engine must have been given, to be blamed for being late.
	fairTime = 100 * time.Millisecond
	// resignTimeout is how long to keep trying to resign a game.
	resignTimeout = 30 * time.Second
)

var errNoTime = errors.New("time ran out before the engine had a chance to think about its move")

// A Mode says how a bridge manages processes and failures.
type Mode int

const (
	// OneGame ends the engine with its game.
	OneGame Mode = iota
	// ManyGames keeps a spare process ready, since a game may start at any moment.
	ManyGames
	// Contest is for games that start only after Pool.Reserve. Their results are to measure the
	// engine, so it gets no second chance after a crash, and less tolerance for being late.
	Contest
)

// Config is what a Bridge needs.
type Config struct {
	Mode    Mode
	Program gomocup.Program
	// Pool bounds the processes. Bridges may share one.
	Pool *Pool
	// MoveTime, unless zero, is the most that the engine is given for a move.
	MoveTime time.Duration
	// Report is told what has gone wrong in a game, in a line.
	Report func(gameID, line string)
}

// A Bridge chooses moves by asking an engine.
type Bridge struct {
	config Config
	// cannotRestart says that the program has failed to clear its board, so each game needs a new process.
	cannotRestart atomic.Bool
}

// New returns a bridge, which runs nothing yet.
func New(config Config) *Bridge { return &Bridge{config: config} }

// WarmUp starts processes for games by some rules, so that no clock is charged for their start-up.
// It fails if the program cannot play such games.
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

// Check says why no engine could play by some rules, if that is so.
func Check(rules client.Rules) error {
	if rules.WinLength != gomocup.WinLength {
		return fmt.Errorf("a Gomocup engine plays only five in a row, not %d", rules.WinLength)
	}
	return nil
}

// End lets go of a game that is over. It does not wait.
func (b *Bridge) End(gameID string) { b.config.Pool.end(SeatKey{b, gameID}) }

// Chooser returns the engine as a player, until life ends. An engine that fails loses that game, and no other.
func (b *Bridge) Chooser(life context.Context, c *client.Client) client.Chooser {
	return player{b, c, life}.choose
}

// A player is a bridge that plays through a client.
type player struct {
	*Bridge
	client *client.Client
	life   context.Context
}

func (b player) choose(ctx context.Context, game client.Game) (engine.Cell, error) {
	if err := Check(game.Rules); err != nil {
		return b.resign(game, err)
	}
	if len(game.Moves) != game.MoveCount {
		return engine.Cell{}, client.ErrMovesUnknown
	}
	s := b.config.Pool.take(SeatKey{b.Bridge, game.ID}, game.Rules)
	defer b.config.Pool.giveBack(s)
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
	case errors.Is(err, errNoTime): // The server ends the game, unless an outage has given more time.
		b.config.Report(game.ID, err.Error())
		return cell, client.ErrNoMove
	case err != nil:
		return b.resign(game, err)
	}
	illegal := checkMove(game, cell)
	if illegal != nil && !game.Rules.Strict {
		return b.resign(game, illegal)
	} else if illegal != nil { // The server ends the game, and keeps the move for the record.
		b.config.Report(game.ID, fmt.Sprintf("the engine loses the game: %v", illegal))
	}
	b.awaitSpare(ctx, game)
	return cell, nil
}

// awaitSpare holds a move back while the process for a tournament's next game is still starting, since
// that game begins as soon as this one ends. Without a clock, half of the turn's time can be spent at no cost.
func (b *Bridge) awaitSpare(ctx context.Context, game client.Game) {
	if b.config.Mode != ManyGames || game.TournamentID == "" || game.Rules.Clock.Initial != 0 {
		return
	}
	if spare := b.config.Pool.nextSpare(b); spare != nil {
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
		_, _ = spare.wait(ctx) // Its own game reports any failure.
	}
}

// engineFor returns a seat's engine once it can be asked about some moves.
func (b *Bridge) engineFor(ctx context.Context, s *seat, moves []engine.Cell) (*gomocup.Engine, error) {
	e, err := s.process.wait(ctx)
	if err == nil && !e.Follows(moves) {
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
	allowed := timeFor(game, time.Until(deadline), b.config.MoveTime)
	hurried := time.Until(deadline) < fairTime
	ctx, cancel := context.WithTimeout(ctx, allowed.Move+tolerance)
	defer cancel()
	cell, err = e.Move(ctx, moves, allowed)
	if hurried && errors.Is(err, gomocup.ErrLate) {
		return cell, errNoTime
	}
	return cell, err
}

// timeFor returns what to tell an engine whose answer is needed within some time. That
// is less the network's delay already, and a little more is kept for an engine that is late.
func timeFor(game client.Game, within, moveTime time.Duration) gomocup.Time {
	within -= min(within/10, time.Second)
	t := gomocup.Time{Move: within, Game: game.Rules.Clock.Initial, Left: game.TimeLeft(game.Turn)}
	if game.ClockRunning {
		spent := game.Deadline.Sub(game.Updated) - within
		t.Left -= spent
	}
	if t.Game == 0 {
		moveTime = cmp.Or(moveTime, defaultMoveTime)
	} else {
		t.Move = min(t.Move, t.Left) // A first move may have longer than the clock, which no engine expects.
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

// resign gives a game up, even once its turn's time has run out.
func (b player) resign(game client.Game, why error) (engine.Cell, error) {
	b.config.Report(game.ID, fmt.Sprintf("the engine loses the game: %v", why))
	ctx, cancel := context.WithTimeout(b.life, resignTimeout)
	defer cancel()
	_, _ = b.client.ReportFailure(ctx, game.ID) // If this fails, the game is over or will run out of time.
	return engine.Cell{}, client.ErrNoMove
}
