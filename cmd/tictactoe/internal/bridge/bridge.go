// Package bridge lets a Gomocup engine play on a server. The engine runs on this
// machine, with a process for each game.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

const (
	// defaultMoveTime is for a game with no clock, in which a move may be allowed days.
	defaultMoveTime = 5 * time.Second
	// overrun is how far an engine may go past the time that it was told, if the game has it to spare.
	overrun = 3 * time.Second
	// startPatience is the most that an engine may take to set up a board.
	startPatience = 30 * time.Second
	// fairTime is the least that an engine must have been given, to be blamed for being late.
	fairTime = 100 * time.Millisecond
	// resignPatience is how long to go on trying to give a game up.
	resignPatience = 30 * time.Second
)

var errNoTime = errors.New("the turn's time ran out before the engine could think about it")

// Config is what a Bridge needs.
type Config struct {
	Client  *client.Client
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
	// life ends when the bridge is to stop.
	life context.Context
}

// New returns a bridge, which runs nothing until there is a turn.
func New(ctx context.Context, config Config) *Bridge {
	return &Bridge{config, ctx}
}

// Check says why no engine could play by some rules, if that is so.
func Check(rules client.Rules) error {
	if rules.WinLength != gomocup.WinLength {
		return fmt.Errorf("a Gomocup engine plays only five in a row, not %d", rules.WinLength)
	}
	return nil
}

// End lets go of a game that is over. It does not wait.
func (b *Bridge) End(gameID string) { b.config.Pool.end(seatKey{b, gameID}) }

// Choose is a client.Chooser. An engine that fails loses that game, and no other.
func (b *Bridge) Choose(ctx context.Context, game client.Game) (engine.Cell, error) {
	if err := Check(game.Rules); err != nil {
		return b.resign(game, err)
	}
	s := b.config.Pool.take(seatKey{b, game.ID})
	defer b.config.Pool.giveBack(s)
	if err := b.catchUp(ctx, s, game); err != nil {
		return engine.Cell{}, client.ErrNoMove // The turn is over, or the game is out of reach.
	}
	cell, err := b.ask(ctx, s, game)
	if errors.Is(err, gomocup.ErrCrashed) && !s.crashed {
		s.crashed = true
		b.config.Report(game.ID, fmt.Sprintf("the engine is started again, as %v", err))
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
		b.config.Report(game.ID, fmt.Sprintf("the engine loses, as %v", illegal))
	}
	return cell, nil
}

// catchUp gives a seat the moves of its game, in the order of play.
func (b *Bridge) catchUp(ctx context.Context, s *seat, game client.Game) error {
	if game.MoveCount == len(s.moves)+1 {
		s.moves = append(s.moves, game.LastMove.Cell)
	}
	agrees := len(s.moves) == game.MoveCount
	for i, cell := range s.moves { // Another of the player's streams may have made other moves than ours.
		agrees = agrees && game.At(cell) == match.Mover(i)
	}
	if agrees {
		return nil
	}
	_, moves, err := b.config.Client.History(ctx, game.ID)
	s.moves = nil
	for _, move := range moves[:min(len(moves), game.MoveCount)] {
		s.moves = append(s.moves, move.Cell)
	}
	return err
}

// ask returns the engine's move, having started it if need be.
func (b *Bridge) ask(ctx context.Context, s *seat, game client.Game) (cell engine.Cell, err error) {
	if s.engine != nil && !s.engine.Follows(s.moves) {
		s.closeEngine()
	}
	if s.engine == nil {
		starting, cancel := context.WithTimeout(ctx, startPatience)
		defer cancel()
		if s.engine, err = gomocup.Start(starting, b.programFor(game.ID), game.Rules.Size, game.Rules.Variant); err != nil && ctx.Err() != nil {
			return cell, errNoTime
		} else if err != nil {
			return cell, err
		}
	}
	deadline, _ := ctx.Deadline()
	allowed := timeFor(game, time.Until(deadline), b.config.MoveTime)
	hurried := time.Until(deadline) < fairTime
	ctx, cancel := context.WithTimeout(ctx, allowed.Move+overrun)
	defer cancel()
	if cell, err = s.engine.Move(ctx, s.moves, allowed); err != nil {
		s.closeEngine()
		if hurried && errors.Is(err, gomocup.ErrLate) {
			return cell, errNoTime
		}
		return cell, err
	}
	s.moves = append(s.moves, cell)
	return cell, nil
}

// programFor puts the game's id before each line of the trace.
func (b *Bridge) programFor(gameID string) gomocup.Program {
	program := b.config.Program
	if trace := program.Trace; trace != nil {
		program.Trace = func(direction, line string) { trace(gameID+" "+direction, line) }
	}
	return program
}

// timeFor returns what to tell an engine whose answer is needed within some time. That
// is less the network's delay already, and a little more is kept for an engine that is late.
func timeFor(game client.Game, within, moveTime time.Duration) gomocup.Time {
	within -= min(within/10, time.Second)
	t := gomocup.Time{Move: within, Game: game.Rules.Clock.Initial, Left: game.TimeLeft(game.Turn)}
	if game.ClockRuns() {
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
		return fmt.Errorf("it played %s (%v), which is taken", gomocup.Point(cell), cell)
	case slices.Contains(game.ForbiddenCells, cell):
		return fmt.Errorf("it played %s (%v), which renju forbids", gomocup.Point(cell), cell)
	default:
		return nil
	}
}

// resign gives a game up, even once its turn's time has run out.
func (b *Bridge) resign(game client.Game, why error) (engine.Cell, error) {
	b.config.Report(game.ID, fmt.Sprintf("the engine loses, as %v", why))
	ctx, cancel := context.WithTimeout(b.life, resignPatience)
	defer cancel()
	_, _ = b.config.Client.Resign(ctx, game.ID) // If this fails, the game is over or will run out of time.
	return engine.Cell{}, client.ErrNoMove
}
