package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// The refusals that package engine has no word for.
var (
	ErrNotYourSeat = errors.New("you are not playing in this game, or not on that side")
	ErrWaiting     = errors.New("the game has not started: it is waiting for an opponent")
	ErrStaleMove   = errors.New("the game has moved on")
	ErrGameFull    = errors.New("no seat in this game is open to you")
	ErrNotFinished = errors.New("a rematch needs a game that was won or drawn")
)

// A Command asks for a change to a game.
type Command interface {
	decide(*Match) (Decision, error)
}

// A Decision is what an accepted command comes to.
type Decision struct {
	// Settled is the answer to a command that needs no change, as when it
	// repeats one that took effect.
	Settled *Snapshot
	// Event is the change to store, where Settled is nil.
	Event Event
}

// Decide accepts or refuses a command.
func (m *Match) Decide(c Command, now time.Time) (Decision, error) {
	d, err := c.decide(m)
	// A game's time never runs backwards, even where a server's clock does.
	if d.Event.Time = stamp(now); d.Event.Time.Before(m.Updated) {
		d.Event.Time = m.Updated
	}
	return d, err
}

// Join takes the empty seat.
type Join struct{ By *Player }

func (c Join) decide(m *Match) (Decision, error) {
	switch {
	case m.SideOf(c.By) != engine.None:
		return Decision{Settled: m.Snapshot}, nil
	case m.Over():
		return Decision{}, engine.ErrGameOver
	case !m.Waiting() || !m.Open() && m.invited != c.By.ID:
		return Decision{}, ErrGameFull
	}
	return Decision{Event: Event{Kind: Joined, Mark: m.vacant(), Detail: Detail{Joiner: c.By}}}, nil
}

// Move places a mark.
type Move struct {
	By   *Player
	Cell engine.Cell
	// Side, unless None, is the side that By claims to hold.
	Side engine.Mark
	// Number, unless zero, says which move of the game this is, from 1.
	Number int
}

func (c Move) decide(m *Match) (Decision, error) {
	if s := m.afterMove(c.Number); s != nil && s.LastMove.Cell == c.Cell && m.holds(c.By, s.LastMove.Mark) {
		return Decision{Settled: s}, nil
	}
	side := c.Side
	if side == engine.None {
		side = m.actingSide(c.By)
	}
	err := m.board.Check(side, c.Cell)
	switch {
	case !m.holds(c.By, side):
		err = ErrNotYourSeat
	case errors.Is(err, engine.ErrOffBoard): // outranks all below
	case m.Over():
		err = engine.ErrGameOver
	case m.Waiting():
		err = ErrWaiting
	case c.Number != 0 && c.Number != m.MoveCount+1:
		err = fmt.Errorf("%w: the next move is number %d, not %d", ErrStaleMove, m.MoveCount+1, c.Number)
	}
	return Decision{Event: Event{Kind: Moved, Mark: side, Cell: c.Cell}}, err
}

// actingSide returns p's side, which for one who holds both is the side to move.
func (s *Snapshot) actingSide(p *Player) engine.Mark {
	if s.holds(p, s.Turn()) {
		return s.Turn()
	}
	return s.SideOf(p)
}

// Resign gives a game up, calls it off, or declines an invitation to it.
type Resign struct{ By *Player }

func (c Resign) decide(m *Match) (Decision, error) {
	side := m.actingSide(c.By)
	if side == engine.None && m.invited == c.By.ID {
		side = m.vacant()
	}
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case !m.Over():
		return Decision{Event: Event{Kind: Resigned, Mark: side}}, nil
	case m.resigned == side || m.holds(c.By, m.resigned):
		return Decision{Settled: m.Snapshot}, nil
	default:
		return Decision{}, engine.ErrGameOver
	}
}

// Expire ends a game whose time ran out at Version, unless it has moved on.
type Expire struct{ Version int }

func (c Expire) decide(m *Match) (Decision, error) {
	if m.Over() || m.Version != c.Version {
		return Decision{Settled: m.Snapshot}, nil
	}
	return Decision{Event: Event{Kind: TimedOut}}, nil
}

// OfferRematch names the game that follows, unless one has been named.
type OfferRematch struct {
	By   *Player
	Next ID
}

func (c OfferRematch) decide(m *Match) (Decision, error) {
	switch {
	case m.SideOf(c.By) == engine.None:
		return Decision{}, ErrNotYourSeat
	case !m.Over() || m.Cancelled():
		return Decision{}, ErrNotFinished
	case m.Rematch != "":
		return Decision{Settled: m.Snapshot}, nil
	}
	return Decision{Event: Event{Kind: RematchOffered, Mark: m.SideOf(c.By), Detail: Detail{Rematch: c.Next}}}, nil
}

// Sequel returns the setup of the rematch that a side offers. The marks are
// swapped, and an opponent who has a say is invited rather than seated.
func (s *Snapshot) Sequel(offerer engine.Mark) Setup {
	setup := Setup{Rules: s.Rules, Listed: s.Listed, Seats: Seats{X: s.O, O: s.X}}
	if opponent := s.Holder(offerer.Opponent()); opponent.Computer == 0 && !s.holds(opponent, offerer) {
		setup.Seats, setup.Invited = setup.With(offerer, nil), opponent.ID
	}
	return setup
}
