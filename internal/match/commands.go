package match

import (
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// These are the refusals that package engine has no word for.
var (
	ErrNotYourSeat = errors.New("you are not playing in this game, or not on that side")
	ErrWaiting     = errors.New("the game has not started: it is waiting for an opponent")
	ErrStaleMove   = errors.New("the game has moved on")
	ErrGameFull    = errors.New("no seat in this game is open to you")
	ErrStarted     = errors.New("it is too late to call the game off: it has started")
	ErrNotFinished = errors.New("a rematch needs a game that was won or drawn")
)

// Join takes the empty seat.
type Join struct{ By *Player }

func (c Join) decide(m *Match) (Decision, error) {
	switch {
	case m.Seats.SideOf(c.By) != engine.None:
		return Decision{Settled: m.Snapshot}, nil
	case m.Over():
		return Decision{}, engine.ErrGameOver
	case !m.Waiting() || !m.Open() && m.Setup.Invited != c.By.ID:
		return Decision{}, ErrGameFull
	}
	return Decision{Event: Event{Kind: Joined, Mark: m.Seats.vacant(), Detail: Detail{Joiner: c.By}}}, nil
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
	if s := m.afterMove(c.Number); s != nil && s.LastMove.Cell == c.Cell && m.Seats.holds(c.By, s.LastMove.Mark) {
		return Decision{Settled: s}, nil
	}
	side := c.Side
	if side == engine.None {
		side = m.actingSide(c.By)
	}
	// The cases are in the order in which the contract ranks the refusals.
	illegal := m.currentBoard().Check(side, c.Cell)
	switch {
	case !m.Seats.holds(c.By, side):
		return Decision{}, ErrNotYourSeat
	case errors.Is(illegal, engine.ErrOffBoard):
		return Decision{}, illegal
	case m.Over():
		return Decision{}, engine.ErrGameOver
	case m.Waiting():
		return Decision{}, ErrWaiting
	case c.Number != 0 && c.Number != m.MoveCount+1:
		return Decision{}, fmt.Errorf("%w: the next move is number %d, not %d", ErrStaleMove, m.MoveCount+1, c.Number)
	case illegal != nil:
		return Decision{}, illegal
	}
	return Decision{Event: Event{Kind: Moved, Mark: side, Cell: c.Cell}}, nil
}

// actingSide returns p's side, which for one who holds both is the side to move.
func (s *Snapshot) actingSide(p *Player) engine.Mark {
	if s.Seats.holds(p, s.Turn()) {
		return s.Turn()
	}
	return s.Seats.SideOf(p)
}

// Resign gives a game up, calls it off, or declines an invitation to it.
type Resign struct {
	By *Player
	// OnlyIfWaiting refuses it once the game has started, so that it cannot lose one.
	OnlyIfWaiting bool
}

func (c Resign) decide(m *Match) (Decision, error) {
	side := m.actingSide(c.By)
	if side == engine.None && m.Setup.Invited == c.By.ID {
		side = m.Seats.vacant()
	}
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case c.OnlyIfWaiting && m.Seats.vacant() == engine.None:
		return Decision{}, ErrStarted
	case !m.Over():
		return Decision{Event: Event{Kind: Resigned, Mark: side}}, nil
	case m.resigned == side || m.Seats.holds(c.By, m.resigned):
		return Decision{Settled: m.Snapshot}, nil
	default:
		return Decision{}, engine.ErrGameOver
	}
}

// OfferRematch makes the game that follows, under the id Next, unless there is one.
type OfferRematch struct {
	By   *Player
	Next ID
}

func (c OfferRematch) decide(m *Match) (Decision, error) {
	side := m.Seats.SideOf(c.By)
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case !m.Over() || m.Cancelled():
		return Decision{}, ErrNotFinished
	case m.Rematch != "":
		return Decision{Settled: m.Snapshot}, nil
	}
	// An opponent who has a say is invited rather than seated.
	rematch := m.Swapped()
	rematch.Previous = m.ID
	rematch.Seats = rematch.With(side.Opponent(), c.By) // Their name may have changed.
	switch opponent := m.Seats.Holder(side.Opponent()); {
	case opponent.ID == c.By.ID:
		rematch.Seats = rematch.With(side, c.By)
	case opponent.Computer == 0:
		rematch.Seats = rematch.With(side, nil)
		rematch.Invited = opponent.ID
	}
	return Decision{Event: Event{Kind: RematchOffered, Mark: side, Detail: Detail{Rematch: c.Next}}, Rematch: &rematch}, nil
}

// Swapped returns the setup of the same game with the marks swapped.
func (s *Snapshot) Swapped() Setup {
	return Setup{Rules: s.Setup.Rules, Listed: s.Setup.Listed, Seats: Seats{X: s.Seats.O, O: s.Seats.X}}
}
