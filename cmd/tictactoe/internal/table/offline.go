package table

import (
	"context"
	"iter"
	"sync"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// Offline is a game at one keyboard, between two people or against the computer.
type Offline struct {
	mu      sync.Mutex
	record  *Record
	changed chan struct{} // closed at the next change
}

// NewOffline returns a game between two people or, at a level other than zero,
// between one who plays side and the computer.
func NewOffline(rules engine.Rules, level bot.Level, side engine.Mark) (*Offline, error) {
	game := client.Game{
		Rules: client.Rules{Size: rules.Size, WinLength: rules.WinLength},
		X:     client.Player{ID: "1", Name: "Player 1"},
		O:     client.Player{ID: "2", Name: "Player 2"},
	}
	if level == 0 {
		return newOffline(Position{Game: game, Both: true})
	}
	game.X.Name = "You"
	game.O.Name, game.O.Computer = level.String()+" computer", level
	if side == engine.O {
		game.X, game.O = game.O, game.X
	}
	return newOffline(Position{Game: game, Side: side})
}

func newOffline(start Position) (*Offline, error) {
	record, err := newRecord(start)
	return &Offline{record: record, changed: make(chan struct{})}, err
}

// Watch implements Table. It also makes the computer's moves.
func (t *Offline) Watch(ctx context.Context, _ bool) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		for next := 0; ; next++ {
			p, err := t.await(ctx, next)
			if !yield(p, err) || err != nil || p.Over() {
				return
			}
			if level := p.Player(p.Turn).Computer; level != 0 {
				if err := t.playComputer(ctx, level, p); err != nil {
					yield(p, err)
					return
				}
			}
		}
	}
}

func (t *Offline) await(ctx context.Context, step int) (Position, error) {
	for {
		t.mu.Lock()
		steps, changed := t.record.Steps, t.changed
		t.mu.Unlock()
		if step < len(steps) {
			return steps[step], nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return Position{}, ctx.Err()
		}
	}
}

func (t *Offline) playComputer(ctx context.Context, level bot.Level, p Position) error {
	t.mu.Lock()
	board := t.record.board.Clone()
	t.mu.Unlock()
	cell, err := bot.Player{Level: level}.Move(ctx, board)
	if err != nil {
		return err
	}
	// This is refused only if the other side has resigned meanwhile.
	_, _ = t.change(func(r *Record) error { return r.play(engine.Move{Mark: p.Turn, Cell: cell}) })
	return nil
}

func (t *Offline) change(f func(*Record) error) (Position, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.record.Last().Over() {
		return Position{}, engine.ErrGameOver
	}
	if err := f(t.record); err != nil {
		return Position{}, err
	}
	close(t.changed)
	t.changed = make(chan struct{})
	return t.record.Last(), nil
}

// Move implements Table.
func (t *Offline) Move(_ context.Context, from Position, cell engine.Cell) (Position, error) {
	return t.change(func(r *Record) error { return r.play(engine.Move{Mark: from.actingSide(), Cell: cell}) })
}

// Resign implements Table.
func (t *Offline) Resign(context.Context) (Position, error) {
	return t.change(func(r *Record) error {
		p := r.Last()
		p.Ending, p.Winner, p.Turn = client.ByResignation, p.actingSide().Opponent(), engine.None
		r.add(p)
		return nil
	})
}

func (p Position) actingSide() engine.Mark {
	if p.Both {
		return p.Turn
	}
	return p.Side
}

// Rematch implements Table.
func (t *Offline) Rematch(ctx context.Context) (Table, error) {
	start, _ := t.await(ctx, 0) // which is always there
	start.X, start.O, start.Side = start.O, start.X, start.Side.Opponent()
	return newOffline(start)
}

// Decline implements Table. Offline there is never an offer to turn down.
func (t *Offline) Decline(context.Context, Position) error { return nil }
