package play

import (
	"context"
	"errors"
	"iter"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// Offline is a game at one keyboard, between two people or against the computer.
// It is refereed by package match, as a game on a server is.
type Offline struct {
	// user is who plays the computer. It is nil if both sides are the user's.
	user *match.Player

	mu    sync.Mutex
	match *match.Match
	steps steps
	// changed is closed at the next change.
	changed chan struct{}
}

// NewOffline returns a game between two people or, at a level other than zero,
// between one who plays side and the computer.
func NewOffline(rules engine.Rules, level bot.Level, side engine.Mark) (*Offline, error) {
	board, err := engine.New(rules)
	if err != nil {
		return nil, err
	}
	setup := match.Setup{Rules: match.Rules{Size: board.Rules().Size, WinLength: board.Rules().WinLength}}
	if level == 0 {
		setup.Seats = match.Seats{X: &match.Player{ID: "1", Name: "Player 1"}, O: &match.Player{ID: "2", Name: "Player 2"}}
		return newOffline(setup, nil)
	}
	user := &match.Player{ID: "1", Name: "You"}
	setup.Seats = match.Seats{}.With(side, user).With(side.Opponent(), match.Computer(level))
	return newOffline(setup, user)
}

func newOffline(setup match.Setup, user *match.Player) (*Offline, error) {
	m, err := match.Replay("", match.Create(setup, time.Now()))
	if err != nil {
		return nil, err
	}
	g := &Offline{user: user, changed: make(chan struct{})}
	g.advance(m)
	return g, nil
}

// advance moves on to the next version, and returns it as the user sees it.
func (g *Offline) advance(m *match.Match) Position {
	viewer := Position{Both: g.user == nil}
	if g.user != nil {
		viewer.Side = m.Seats.SideOf(g.user)
	}
	g.match = m
	close(g.changed)
	g.changed = make(chan struct{})
	return g.steps.add(m.Snapshot, viewer)
}

// do carries out the command that is made for whoever acts at the keyboard.
func (g *Offline) do(command func(user *match.Player) match.Command) (Position, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.match.Over() {
		return Position{}, engine.ErrGameOver
	}
	user := g.user
	if user == nil {
		user = g.match.Seats.Holder(g.match.Turn())
	}
	d, err := g.match.Decide(command(user), match.At(time.Now()))
	if err != nil {
		return Position{}, err
	}
	return g.advance(d.Next), nil
}

// Move implements Game.
func (g *Offline) Move(_ context.Context, _ Position, cell engine.Cell) (Position, error) {
	return g.do(func(user *match.Player) match.Command { return match.Move{By: user, Cell: cell} })
}

// Resign implements Game.
func (g *Offline) Resign(context.Context, Position) (Position, error) {
	return g.do(func(user *match.Player) match.Command { return match.Resign{By: user} })
}

// Watch implements Game. It also makes the computer's moves.
func (g *Offline) Watch(ctx context.Context, _ bool) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		for step := 0; ; step++ {
			p, err := g.await(ctx, step)
			if !yield(p, err) || err != nil || p.Over() {
				return
			}
		}
	}
}

// await returns the position at a step. If that is the computer's to make, it makes it.
func (g *Offline) await(ctx context.Context, step int) (Position, error) {
	for {
		g.mu.Lock()
		positions, latest, changed := g.steps.positions, g.match.Snapshot, g.changed
		g.mu.Unlock()
		if step < len(positions) {
			return positions[step], nil
		}
		if err := g.playComputer(ctx, latest); err != nil {
			return Position{}, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return Position{}, ctx.Err()
		}
	}
}

// playComputer makes the computer's move, if it is to move.
func (g *Offline) playComputer(ctx context.Context, s *match.Snapshot) error {
	if s.ComputerToMove() == 0 {
		return nil
	}
	cell, err := bot.Player{Level: s.ComputerToMove()}.Move(ctx, s.Board())
	if err == nil {
		_, err = g.do(func(*match.Player) match.Command { return match.Move{By: s.Seats.Holder(s.Turn()), Cell: cell} })
	}
	if errors.Is(err, engine.ErrGameOver) { // The user has resigned meanwhile.
		return nil
	}
	return err
}

// Rematch implements Game. Nobody has to accept it, so it only swaps the seats.
func (g *Offline) Rematch(context.Context) (Game, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return newOffline(g.match.Swapped(), g.user)
}

// Decline implements Game. Offline there is never an offer to turn down.
func (g *Offline) Decline(context.Context, Position) error { return nil }
