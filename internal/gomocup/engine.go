package gomocup

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// These are the ways in which an engine fails. After any of them it has been killed.
var (
	ErrCrashed = errors.New("it crashed")
	ErrRefused = errors.New("it rejected")
	ErrLate    = errors.New("it did not answer in time")
)

const (
	// restAfterMove is a pause before the next command, which Rapfi would otherwise drop.
	restAfterMove = 15 * time.Millisecond
	// restartTimeout is short because an engine that lacks RESTART may not answer at all.
	restartTimeout = time.Second
)

// An Engine is a program that is playing one game at a time. It serves one goroutine.
type Engine struct {
	process *process
	size    int
	variant engine.Variant
	// known is the moves that the program has on its board.
	known   []engine.Cell
	movedAt time.Time
}

// Start runs a program, and has it set up a board.
func Start(ctx context.Context, program Program, size int, variant engine.Variant) (*Engine, error) {
	p, err := startProcess(program)
	if err != nil {
		return nil, err
	}
	e := &Engine{process: p}
	if err := e.SetRules(ctx, size, variant); err != nil {
		return nil, err
	}
	return e, nil
}

// SetRules prepares an engine that has not played, or has restarted, for a game.
func (e *Engine) SetRules(ctx context.Context, size int, variant engine.Variant) error {
	e.variant = variant
	if size == e.size {
		return nil
	}
	e.size = size
	err := e.exchange(ctx, []string{fmt.Sprint("START ", size)}, func(line string) (bool, error) {
		word, _ := split(line)
		if word == "ERROR" || word == "UNKNOWN" {
			return true, fmt.Errorf("%w the board size %dx%[2]d with the reply %.200q", ErrRefused, size, line)
		}
		return word == "OK", nil
	})
	if errors.Is(err, ErrLate) {
		return fmt.Errorf("%w (no reply to START; check that it flushes its output)", err)
	}
	return err
}

// Restart asks the engine to clear its board, and reports whether it has. The command is optional.
func (e *Engine) Restart(ctx context.Context) (restarted bool) {
	e.rest()
	ctx, cancel := context.WithTimeout(ctx, restartTimeout)
	defer cancel()
	e.process.dropReplies()
	e.process.send("RESTART")
	select {
	case line := <-e.process.replies:
		if word, _ := split(line); word == "OK" {
			e.known = nil
		}
	case <-ctx.Done():
	}
	return e.known == nil
}

// rest waits until restAfterMove has passed since the last move.
func (e *Engine) rest() { time.Sleep(time.Until(e.movedAt.Add(restAfterMove))) }

// HasPlayed reports whether the engine has stones on its board.
func (e *Engine) HasPlayed() bool { return e.known != nil }

// Running reports whether the program has yet to exit.
func (e *Engine) Running() bool { return !e.process.hasExited() }

// Close ends the program, and returns once it has gone.
func (e *Engine) Close() { e.process.end() }

// Time is what an engine is told of its time.
type Time struct {
	// Move is the most for this move.
	Move time.Duration
	// Game is all that its clock began with, and Left is what remains of that. With no clock both are zero.
	Game, Left time.Duration
}

// lines come in this order because some engines reset the time left on hearing of another limit.
func (t Time) lines() []string {
	inMs := func(d time.Duration) int64 { return min(max(d.Milliseconds(), 1), math.MaxInt32) } // Zero has other meanings.
	game, left := int64(0), int64(math.MaxInt32)
	if t.Game != 0 {
		game, left = inMs(max(t.Game, t.Left)), inMs(t.Left)
	}
	return []string{fmt.Sprint("INFO timeout_turn ", inMs(t.Move)), fmt.Sprint("INFO timeout_match ", game), fmt.Sprint("INFO time_left ", left)}
}

// Move returns the engine's reply to the moves of a game, which may not be a legal one.
// If ctx ends first, the engine is killed.
func (e *Engine) Move(ctx context.Context, moves []engine.Cell, t Time) (cell engine.Cell, err error) {
	e.rest()
	lines := t.lines()
	switch {
	case e.known == nil:
		lines = slices.Concat([]string{fmt.Sprint("INFO rule ", ruleCodes[e.variant])}, lines, position(moves))
	case e.Follows(moves):
		lines = append(lines, "TURN "+Point(moves[len(moves)-1]))
	default:
		return cell, errors.New("the moves do not continue the position on the engine's board")
	}

	// Some engines say ERROR to refuse a position, and some only to grumble before they move.
	complaint := ""
	err = e.exchange(ctx, lines, func(line string) (isMove bool, _ error) {
		switch word, rest := split(line); word {
		case "SUGGEST":
			e.process.send("PLAY " + rest)
		case "ERROR", "UNKNOWN":
			complaint = line
		default:
			cell, isMove = parsePoint(line)
		}
		return isMove, nil
	})
	e.known = append(slices.Clone(moves), cell)
	e.movedAt = time.Now()
	if errors.Is(err, ErrLate) && complaint != "" {
		return cell, fmt.Errorf("%w the position with the reply %.200q", ErrRefused, complaint)
	}
	return cell, err
}

// Follows reports whether the engine can be asked about some moves: it is new, or they
// add one to what it has. For any other position, restart it or start another.
func (e *Engine) Follows(moves []engine.Cell) bool {
	return e.known == nil || len(moves) == len(e.known)+1 && slices.Equal(moves[:len(e.known)], e.known)
}

// position returns the command for an engine's first move. The stones are in the order
// of play, since some engines take no notice of whose they are.
func position(moves []engine.Cell) []string {
	if len(moves) == 0 {
		return []string{"BEGIN"}
	}
	lines := []string{"BOARD"}
	for i, cell := range moves {
		owner := 1 + (len(moves)-i)%2 // The engine is 1, and its opponent has moved last.
		lines = append(lines, fmt.Sprintf("%s,%d", Point(cell), owner))
	}
	return append(lines, "DONE")
}

// exchange sends some lines, and passes on each reply until one is the answer.
func (e *Engine) exchange(ctx context.Context, lines []string, isAnswer func(line string) (bool, error)) error {
	e.process.dropReplies()
	e.process.setStray("")
	stop := context.AfterFunc(ctx, e.process.kill)
	defer stop()
	e.process.send(lines...)
	for line := range e.process.replies {
		if answered, err := isAnswer(line); err != nil {
			e.process.kill()
			return err
		} else if answered {
			return nil
		}
	}
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, context.DeadlineExceeded) && e.process.stray != "":
		return fmt.Errorf("%w: it printed %.60q, which is neither OK nor a move such as 7,7", ErrLate, e.process.stray)
	case errors.Is(cause, context.DeadlineExceeded):
		return ErrLate
	case cause != nil:
		return cause
	default:
		return fmt.Errorf("%w (%s)", ErrCrashed, e.process.howItEnded())
	}
}
