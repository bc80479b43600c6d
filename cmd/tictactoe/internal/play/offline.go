package play

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/think"
)

// Offline is a game at one keyboard, between two people or against the computer.
// It is refereed by package match, as a game on a server is.
type Offline struct {
	mu    sync.Mutex
	match *match.Match
	list  *moveList
	// positions are all that there have been, those before an undo included. The nth has Version n.
	positions []Position
	// changed is closed at the next change.
	changed chan struct{}
	// file is where the game has been saved, if it has.
	file string
	// openingRepeated is as in match.Setup.
	openingRepeated bool
}

// Players returns two people or, at a level other than zero, one who plays side and the computer.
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

// NewOffline returns a game that goes on from a record, in which one side at most is the computer.
func NewOffline(from record.Game) (*Offline, error) {
	from.ID = ""
	from.Rules.MoveTimeout = 0
	g := &Offline{changed: make(chan struct{})}
	_, err := g.restart(from)
	return g, err
}

// restart replaces the game with a record's. It and advance are for a caller who holds the mutex.
func (g *Offline) restart(from record.Game) (Position, error) {
	m, err := from.Replay(time.Now())
	if err != nil {
		return Position{}, err
	}
	g.list = &moveList{}
	return g.advance(m), nil
}

// advance moves on to a match, and returns it as the user sees it.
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

// decide carries out a command, for a caller who holds the mutex.
func (g *Offline) decide(c match.Command) (Position, error) {
	d, err := g.match.Decide(c, match.At(time.Now()))
	if err != nil || d.Next == nil {
		return g.latest(), err
	}
	return g.advance(d.Next), d.Refusal
}

// do carries out the command that is made for whoever acts at the keyboard.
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

// AcceptDraw implements Game.
func (g *Offline) AcceptDraw(context.Context, Position) (Position, error) {
	return g.do(func(user *match.Player) match.Command { return match.AcceptDraw{By: user} })
}

// Resign implements Game.
func (g *Offline) Resign(context.Context, Position) (Position, error) {
	return g.do(func(user *match.Player) match.Command { return match.Resign{By: user} })
}

// Undo implements Game. It takes back the computer's reply too, and puts the clocks
// back. Of a game that did not end with a move, it takes back only the ending.
func (g *Offline) Undo(context.Context, Position) (Position, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	game := record.Of(g.match.Snapshot)
	keep := len(game.Moves)
	if reason := game.Result.Reason; reason == 0 || reason == match.Line || reason == match.BoardFull {
		keep--
		if g.match.Seats.Holder(match.Mover(keep)).Computer != 0 {
			keep--
		}
	}
	if keep < game.Opening {
		return Position{}, errors.New("there is no move to take back")
	}
	return g.restart(game.Until(keep))
}

// Watch implements Game. It also makes the computer's moves, and ends the game when time runs out.
// With awaitRematch it stays on after the end, which may yet be undone.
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

// await returns the position with a version, and brings it about if that is not for the user to do.
func (g *Offline) await(ctx context.Context, version int) (Position, error) {
	for {
		g.mu.Lock()
		positions, latest, changed := g.positions, g.match.Snapshot, g.changed
		g.mu.Unlock()
		if version <= len(positions) {
			return positions[version-1], nil
		}
		command, err := unprompted(ctx, latest, changed)
		if err != nil {
			return Position{}, err
		}
		g.mu.Lock()
		if g.match.Snapshot == latest { // Otherwise the user has acted meanwhile.
			_, err = g.decide(command)
		}
		g.mu.Unlock()
		if err != nil {
			return Position{}, err
		}
	}
}

// unprompted returns what happens in a game if the user does nothing: the computer's
// turn, or a look at the time once that has run out or the game has changed.
func unprompted(ctx context.Context, s *match.Snapshot, changed <-chan struct{}) (match.Command, error) {
	if s.ComputerToMove() != 0 {
		return think.Turn(ctx, s, think.Time(s), bot.Player.Move)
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

// Rematch implements Game. Nobody has to accept it, so it begins at once.
func (g *Offline) Rematch(context.Context) (Game, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	rules, opening := g.match.Setup.Rules, g.match.Setup.Opening
	if g.openingRepeated {
		opening = book.ChooseOther(rules.Board(), opening)
	}
	next := record.Opened(rules, opening)
	next.X, next.O = *g.match.Seats.O, *g.match.Seats.X
	rematch, err := NewOffline(next)
	rematch.openingRepeated = rules.FairOpening && !g.openingRepeated
	return rematch, err
}

// Decline implements Game. Offline there is never an offer to turn down.
func (g *Offline) Decline(context.Context, Position) error { return nil }
