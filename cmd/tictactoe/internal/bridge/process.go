package bridge

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

// startTimeout is the longest that an engine may take to start and set up a board.
const startTimeout = 30 * time.Second

// noGame stands in a trace for the id of a game, while a process has none.
const noGame = "-"

// A process is an engine that is being made ready for a game in the background, or has been.
type process struct {
	bridge *Bridge
	// gameID is shown before each line of the trace.
	gameID *atomic.Value
	// ready is closed once engine or err is set.
	ready  chan struct{}
	engine *gomocup.Engine
	err    error
}

// prepare returns a process with an empty board. It takes the place of old, unless that is nil, and
// reuses its engine if it can.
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
		ctx, cancel := context.WithTimeout(b.config.Pool.life, startTimeout)
		defer cancel()
		p.engine, p.err = gomocup.Start(ctx, b.programFor(p), rules.Size, rules.Variant)
	}()
	return p
}

// reuse returns a process's engine with an empty board, or nil if another must be started.
func (b *Bridge) reuse(old *process, rules client.Rules) *gomocup.Engine {
	<-old.ready
	e := old.engine
	if e == nil || old.bridge != b || !e.Running() {
		return nil
	}
	ctx, cancel := context.WithTimeout(b.config.Pool.life, startTimeout)
	defer cancel()
	if e.HasPlayed() && (b.cannotRestart.Load() || !e.Restart(ctx)) {
		b.cannotRestart.Store(true)
		return nil
	}
	if e.SetRules(ctx, rules.Size, rules.Variant) != nil {
		return nil
	}
	return e
}

func (b *Bridge) programFor(p *process) gomocup.Program {
	program, gameID := b.config.Program, p.gameID
	if trace := program.Trace; trace != nil {
		program.Trace = func(direction, line string) { trace(gameID.Load().(string)+" "+direction, line) }
	}
	return program
}

// wait returns the engine once it is ready.
func (p *process) wait(ctx context.Context) (*gomocup.Engine, error) {
	if p.isReady() { // Even if ctx has ended, a quick move may still be in time.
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

// close returns once the engine has exited.
func (p *process) close() {
	<-p.ready
	if p.engine != nil {
		p.engine.Close()
	}
}
