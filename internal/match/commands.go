package match

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// These are the refusals that package engine has no word for.
var (
	ErrNotYourSeat = errors.New("you are not a player in this game, or you are not playing that side")
	ErrWaiting     = errors.New("the game has not started: it is waiting for an opponent")
	ErrStaleMove   = errors.New("wrong move number")
	ErrGameFull    = errors.New("cannot join this game: it is full or reserved for another player")
	ErrStarted     = errors.New("cannot cancel the game: it has already started")
	ErrNotFinished = errors.New("a rematch is only possible after a game has ended in a win or a draw")
	ErrNoDrawOffer = errors.New("cannot accept a draw: your opponent did not offer one with their last move")
	ErrUnnumbered  = errors.New("move_number is required for every move in a strict game")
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
	// OfferDraw offers a draw, which the opponent declines by moving.
	OfferDraw bool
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
	strict := m.Setup.Rules.Strict
	switch {
	case !m.Seats.holds(c.By, side):
		return Decision{}, ErrNotYourSeat
	case strict && c.Number == 0:
		return Decision{}, ErrUnnumbered
	case strict && illegal != nil && side == m.Turn() && c.Number == m.MoveCount+1:
		return Decision{Event: Event{Kind: Forfeited, Mark: side, Detail: Detail{Illegal: new(c.Cell)}}, Refusal: illegal}, nil
	case errors.Is(illegal, engine.ErrOffBoard):
		return Decision{}, illegal
	}
	if err := cmp.Or(m.checkNext(c.Number), illegal); err != nil {
		return Decision{}, err
	}
	return Decision{Event: Event{Kind: Moved, Mark: side, Cell: c.Cell, Detail: Detail{OffersDraw: c.OfferDraw}}}, nil
}

// checkNext refuses unless the game is being played and a number, if it is not
// zero, is that of the next move.
func (s *Snapshot) checkNext(number int) error {
	switch {
	case s.Over():
		return engine.ErrGameOver
	case s.Waiting():
		return ErrWaiting
	case number != 0 && number != s.MoveCount+1:
		return fmt.Errorf("%w: the next move is number %d, not %d", ErrStaleMove, s.MoveCount+1, number)
	default:
		return nil
	}
}

// AcceptDraw ends a game as the draw that the opponent has offered.
type AcceptDraw struct {
	By *Player
	// Number, unless zero, must be that of the next move.
	Number int
}

func (c AcceptDraw) decide(m *Match) (Decision, error) {
	side := m.actingSide(c.By)
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case m.wasEndedBy(c.By, Agreement) && (c.Number == 0 || c.Number == m.MoveCount+1):
		return Decision{Settled: m.Snapshot}, nil
	}
	if err := m.checkNext(c.Number); err != nil {
		return Decision{}, err
	}
	if m.DrawOffer != side.Opponent() {
		return Decision{}, ErrNoDrawOffer
	}
	return Decision{Event: Event{Kind: DrawAccepted, Mark: side}}, nil
}

// wasEndedBy reports whether p has ended the game, and for a certain reason.
func (s *Snapshot) wasEndedBy(p *Player, reason Reason) bool {
	return s.Result.Reason == reason && s.Seats.holds(p, s.endedBy)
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
	// ProgramFailed gives the failure of the player's program as the reason for a loss.
	ProgramFailed bool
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
	case c.ProgramFailed && !m.Over() && !m.Waiting():
		return Decision{Event: Event{Kind: Failed, Mark: side}}, nil
	case !m.Over():
		return Decision{Event: Event{Kind: Resigned, Mark: side}}, nil
	case m.Result.Reason == Resignation && m.endedBy == side, m.wasEndedBy(c.By, Resignation),
		m.wasEndedBy(c.By, ProgramFailed):
		return Decision{Settled: m.Snapshot}, nil
	default:
		return Decision{}, engine.ErrGameOver
	}
}

// Withdraw gives up the game of a player who has left its tournament, or been deleted.
// Outside a tournament that is a resignation. A game that is over stays as it is.
type Withdraw struct{ By *Player }

func (c Withdraw) decide(m *Match) (Decision, error) {
	if m.Over() {
		return Decision{Settled: m.Snapshot}, nil
	}
	d, err := Resign{By: c.By}.decide(m)
	if err == nil && m.Setup.Tournament != "" {
		d.Event.Kind = Withdrew
	}
	return d, err
}

// CallOff ends the game of a cancelled tournament with no result. A game that is over stays as it is.
type CallOff struct{}

func (CallOff) decide(m *Match) (Decision, error) {
	if m.Over() {
		return Decision{Settled: m.Snapshot}, nil
	}
	return Decision{Event: Event{Kind: Stopped}}, nil
}
