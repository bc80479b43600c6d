package bridge

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

// startTimeout is the maximum time for an engine to start and set up a board.
const startTimeout = 30 * time.Second

// NoGame is passed to Config.Trace and Config.Report instead of a game ID while a process has no game.
const NoGame = "-"

// A process is an engine that is ready for a game, or is being prepared for one in the background.
type process struct {
	bridge *Bridge
	// gameID is shown before each line of the trace.
	gameID *atomic.Value
	// ready is closed once engine or err is set.
	ready  chan struct{}
	engine *gomocup.Engine
	err    error
}

// prepare returns a process that sets up an empty board in the background. If old is not nil, the new process replaces
// it, and reuses its engine if possible.
func (b *Bridge) prepare(old *process, gameID string, rules client.Rules) *process {
	p := &process{bridge: b, gameID: new(atomic.Value), ready: make(chan struct{})}
	if old != nil && old.bridge == b {
		p.gameID = old.gameID
	}
	p.gameID.Store(gameID)
	go func() {
		defer close(p.ready)
		if old != nil {
			if p.engine = b.reuse(old, rules); p.engine != nil {
				return
			}
			old.close()
		}
		program := b.programFor(func() string { return p.gameID.Load().(string) })
		p.engine, p.err = b.start(program, gameID, rules)
	}()
	return p
}

func (b *Bridge) start(program gomocup.Program, gameID string, rules client.Rules) (*gomocup.Engine, error) {
	ctx, cancel := gomocup.WithTimeout(b.config.Pool.lifetime, startTimeout)
	defer cancel()
	e, err := gomocup.Start(ctx, program, rules.Size, rules.Variant)
	if err != nil {
		return nil, err
	}
	if e.Complaint() != "" && !b.complained.Swap(true) {
		b.config.Report(gameID, fmt.Sprintf("the engine answered its settings with %.200q", e.Complaint()))
	}
	return e, nil
}

// reuse clears the board of old's engine and returns the engine. It returns nil if a new engine must be started.
func (b *Bridge) reuse(old *process, rules client.Rules) *gomocup.Engine {
	<-old.ready
	e := old.engine
	if e == nil || old.bridge != b || !e.Running() {
		return nil
	}
	// On a server, a spare gets its game when the clock is already running, so it is not prepared twice.
	if b.config.Mode != LocalRun && !e.HasPlayed() && e.HasRules(rules.Size, rules.Variant) {
		return e
	}
	ctx, cancel := gomocup.WithTimeout(b.config.Pool.lifetime, startTimeout)
	defer cancel()
	if e.HasPlayed() && (b.cannotClearBoard.Load() || !e.Restart(ctx)) {
		b.cannotClearBoard.Store(true)
		return nil
	}
	if e.SetRules(ctx, rules.Size, rules.Variant) != nil {
		return nil
	}
	return e
}

// programFor returns the program for a process. gameID returns the game that the process is playing at the moment.
func (b *Bridge) programFor(gameID func() string) gomocup.Program {
	program := b.config.Program
	if trace := b.config.Trace; trace != nil {
		program.Trace = func(direction, line string) { trace(gameID(), direction, line) }
	}
	return program
}

// wait returns the engine once it is ready.
func (p *process) wait(ctx context.Context) (*gomocup.Engine, error) {
	if p.isReady() { // Even if ctx is done, a quick move might still arrive in time.
		return p.engine, p.err
	}
	select {
	case <-p.ready:
		return p.engine, p.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *process) isReady() bool {
	select {
	case <-p.ready:
		return true
	default:
		return false
	}
}

// close stops the engine and waits for it to exit.
func (p *process) close() {
	<-p.ready
	if p.engine != nil {
		p.engine.Close()
	}
}
