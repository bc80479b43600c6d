package play

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/think"
)

// Offline is a game on this machine, between two people at one keyboard or against the computer.
// Package match enforces its rules, as it does for a game on a server.
type Offline struct {
	mu    sync.Mutex
	match *match.Match
	list  *moveList
	// positions holds every position so far, including those that were undone. positions[i] has Version i+1.
	positions []Position
	// changed is closed at the next change.
	changed chan struct{}
	// file is the name of the file that the game was saved to, or "" if it has not been saved.
	file string
	// openingRepeated has the same meaning as match.Setup.OpeningRepeated.
	openingRepeated bool
}

// Players returns the players of an offline game. If level is zero, both are people. Otherwise the user plays the
// given side, and the computer plays the other side at that level.
func Players(level bot.Level, side engine.Mark) (x, o match.Player) {
	user := match.Player{ID: "1", Name: "You"}
	switch {
	case level == 0:
		return match.Player{ID: "1", Name: "Player 1"}, match.Player{ID: "2", Name: "Player 2"}
	case side == engine.O:
		return *match.Computer(level), user
	default:
		return user, *match.Computer(level)
	}
}

// NewOffline returns a game that continues from a record. At most one of the record's players may be the computer.
func NewOffline(from record.Game) (*Offline, error) {
	from.ID = ""
	from.Rules.MoveTimeout = 0
	g := &Offline{changed: make(chan struct{})}
	_, err := g.restart(from)
	return g, err
}

// restart replaces the current game with the one in a record. The caller must hold g.mu.
func (g *Offline) restart(from record.Game) (Position, error) {
	m, err := from.Replay(time.Now())
	if err != nil {
		return Position{}, err
	}
	g.list = &moveList{}
	return g.advance(m), nil
}

// advance makes m the current state, wakes the watchers, and returns the user's view of m.
// The caller must hold g.mu.
func (g *Offline) advance(m *match.Match) Position {
	p := g.list.position(m.Snapshot, m.MoveCount)
	p.Version = len(g.positions) + 1
	switch {
	case m.Seats.X.Computer != 0:
		p.Side = engine.O
	case m.Seats.O.Computer != 0:
		p.Side = engine.X
	default:
		p.Both = true
	}
	g.match = m
	g.positions = append(g.positions, p)
	close(g.changed)
	g.changed = make(chan struct{})
	return p
}

func (g *Offline) latest() Position { return g.positions[len(g.positions)-1] }

// decide executes a command. The caller must hold g.mu.
func (g *Offline) decide(c match.Command) (Position, error) {
	d, err := g.match.Decide(c, match.At(time.Now()))
	if err != nil || d.Next == nil {
		return g.latest(), err
	}
	return g.advance(d.Next), d.Err
}

// do builds and executes a command on behalf of the user. If two people share the keyboard, the user is the player
// whose turn it is.
func (g *Offline) do(command func(user *match.Player) match.Command) (Position, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.match.Over() {
		return Position{}, engine.ErrGameOver
	}
	return g.decide(command(g.match.Seats.Holder(cmp.Or(g.latest().Side, g.match.Turn()))))
}

// Move implements Game.
func (g *Offline) Move(_ context.Context, from Position, cell engine.Cell, offerDraw bool) (Position, error) {
	return g.do(func(user *match.Player) match.Command {
		return match.Move{By: user, Cell: cell, Number: from.MoveCount + 1, OfferDraw: offerDraw}
	})
}

// PlayOpening implements Game.
func (g *Offline) PlayOpening(_ context.Context, from Position, action engine.Swap2Action) (Position, error) {
	return g.do(func(user *match.Player) match.Command {
		return match.PlayOpening{By: user, Step: from.Swap2.Step, Action: action}
	})
}

// AcceptDraw implements Game.
func (g *Offline) AcceptDraw(context.Context, Position) (Position, error) {
	return g.do(func(user *match.Player) match.Command { return match.AcceptDraw{By: user} })
}

// Resign implements Game.
func (g *Offline) Resign(context.Context, Position) (Position, error) {
	return g.do(func(user *match.Player) match.Command { return match.Resign{By: user} })
}

// Undo implements Game. It also takes back the computer's reply and restores the clocks. If the game ended by
// something other than a move, such as a resignation or a timeout, Undo reverts only that ending.
func (g *Offline) Undo(context.Context, Position) (Position, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	game := record.FromSnapshot(g.match.Snapshot)
	if reason := game.Result.Reason; reason != 0 && reason != match.Line && reason != match.BoardFull {
		return g.restart(game.Until(len(game.Moves)))
	}
	for { // The computer takes two turns in a row if it chooses O in Swap2.
		switch {
		case len(game.Moves) > game.OpeningMoveCount+game.Swap2.Stones:
			game = game.Until(len(game.Moves) - 1)
		case game.Swap2.Stones > 0:
			game = game.UntilStep(stepCount(game.Swap2) - 1)
		default:
			return Position{}, errors.New("there is no move to take back")
		}
		if seats := (match.Seats{X: &game.X, O: &game.O}); seats.Holder(game.Turn()).Computer == 0 {
			return g.restart(game)
		}
	}
}

// Watch implements Game. It also makes the computer's moves, and ends the game when time runs out.
// If awaitRematch is true, it continues after the game ends, because the ending can still be undone.
func (g *Offline) Watch(ctx context.Context, awaitRematch bool) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		for version := 1; ; version++ {
			p, err := g.await(ctx, version)
			if !yield(p, err) || err != nil || p.Over() && !awaitRematch {
				return
			}
		}
	}
}

// await waits for the position with the given version and returns it. While it waits, it makes the computer's moves
// and checks for a timeout.
func (g *Offline) await(ctx context.Context, version int) (Position, error) {
	for {
		g.mu.Lock()
		positions, latest, changed := g.positions, g.match.Snapshot, g.changed
		g.mu.Unlock()
		if version <= len(positions) {
			return positions[version-1], nil
		}
		command, err := automaticCommand(ctx, latest, changed)
		if err != nil {
			return Position{}, err
		}
		g.mu.Lock()
		if g.match.Snapshot == latest { // Otherwise the user has acted in the meantime.
			_, err = g.decide(command)
		}
		g.mu.Unlock()
		if err != nil {
			return Position{}, err
		}
	}
}

// automaticCommand returns the next command that needs no action from the user. On the computer's turn, that is the
// computer's decision. Otherwise it waits until the deadline passes or the game changes, and returns match.CheckTime.
func automaticCommand(ctx context.Context, s *match.Snapshot, changed <-chan struct{}) (match.Command, error) {
	if s.ComputerToMove() != 0 {
		onAllCores := func(computer bot.Player, ctx context.Context, board *engine.Game) (engine.Cell, error) {
			computer.Threads = runtime.GOMAXPROCS(0)
			return computer.Move(ctx, board)
		}
		return think.PlayTurn(ctx, s, think.TimeAllowed(s), onAllCores)
	}
	var timeUp <-chan time.Time
	if deadline := s.Deadline(nil); !deadline.IsZero() {
		timeUp = time.After(time.Until(deadline))
	}
	select {
	case <-timeUp:
	case <-changed:
	case <-ctx.Done():
	}
	return match.CheckTime{}, ctx.Err()
}

// Rematch implements Game. An offline rematch does not need to be accepted, so it starts immediately.
func (g *Offline) Rematch(context.Context, Position) (Game, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	rules, opening := g.match.Setup.Rules, g.match.Setup.Opening
	if g.openingRepeated {
		opening = book.ChooseOther(rules.Board(), opening)
	}
	next := record.FromOpening(rules, opening)
	seats := g.match.StartingSeats().Swapped()
	next.X, next.O = *seats.X, *seats.O
	rematch, err := NewOffline(next)
	rematch.openingRepeated = rules.FairOpening && !g.openingRepeated
	return rematch, err
}

// Decline implements Game. It does nothing, because an offline game never has a rematch offer.
func (g *Offline) Decline(context.Context, Position) error { return nil }
