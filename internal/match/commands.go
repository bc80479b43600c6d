package match

import (
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// Errors for rejected commands. Violations of the board's rules use the errors of package engine instead.
var (
	ErrNotYourSeat        = errors.New("you are not a player in this game, or you are not playing that side")
	ErrWaiting            = errors.New("the game has not started: it is waiting for an opponent")
	ErrStaleMove          = errors.New("wrong move number")
	ErrGameFull           = errors.New("cannot join this game: it is full or reserved for another player")
	ErrStarted            = errors.New("cannot cancel the game: it has already started")
	ErrNotFinished        = errors.New("a rematch is only possible after a game has ended in a win or a draw")
	ErrNoDrawOffer        = errors.New("cannot accept a draw: your opponent did not offer one with their last move")
	ErrMoveNumberRequired = errors.New("move_number is required for every move in a strict game")
)

// Join is the command to take the empty seat.
type Join struct{ By *Player }

func (c Join) decide(m *Match) (Decision, error) {
	switch {
	case m.Seats.SideOf(c.By) != engine.None:
		return Decision{Unchanged: m.Snapshot}, nil
	case m.Over():
		return Decision{}, engine.ErrGameOver
	case !m.Waiting() || !m.Open() && m.Setup.Invited != c.By.ID:
		return Decision{}, ErrGameFull
	}
	return Decision{Event: Event{Kind: Joined, Mark: m.Seats.vacant(), Detail: Detail{Joiner: c.By}}}, nil
}

// Move is the command to place a mark.
type Move struct {
	By   *Player
	Cell engine.Cell
	// Side is the side that By claims to be playing. If it is None, the side is inferred from By.
	Side engine.Mark
	// Number is the number of this move in the game, counted from 1. Zero means unspecified.
	Number int
	// OfferDraw offers a draw with the move. The opponent declines the offer by making a move.
	OfferDraw bool
}

func (c Move) decide(m *Match) (Decision, error) {
	if s := m.afterMove(c.Number); s != nil && s.LastMove.Cell == c.Cell && m.Seats.holds(c.By, s.LastMove.Mark) {
		return Decision{Unchanged: s}, nil
	}
	side := c.Side
	if side == engine.None {
		side = m.actingSide(c.By)
	}
	// The order of these checks follows the precedence of errors that the API documents.
	illegal := m.currentBoard().Check(side, c.Cell)
	strict := m.Setup.Rules.Strict
	isNextMove := side == m.Turn() && c.Number == m.MoveCount+1 && !m.Swap2.InProgress()
	switch {
	case !m.Seats.holds(c.By, side):
		return Decision{}, ErrNotYourSeat
	case strict && c.Number == 0:
		return Decision{}, ErrMoveNumberRequired
	case strict && illegal != nil && isNextMove:
		forfeit := Event{Kind: PlayedIllegalMove, Mark: side, Detail: Detail{Illegal: new(c.Cell)}}
		return Decision{Event: forfeit, Err: illegal}, nil
	case errors.Is(illegal, engine.ErrOffBoard):
		return Decision{}, illegal
	}
	if err := m.checkStep(engine.Settled); err != nil {
		return Decision{}, err
	}
	if err := m.checkMoveNumber(c.Number); err != nil {
		return Decision{}, err
	}
	if illegal != nil {
		return Decision{}, illegal
	}
	return Decision{Event: Event{Kind: Moved, Mark: side, Cell: c.Cell, Detail: Detail{OffersDraw: c.OfferDraw}}}, nil
}

// checkInProgress returns an error unless the game has started and is not over.
func (s *Snapshot) checkInProgress() error {
	switch {
	case s.Over():
		return engine.ErrGameOver
	case s.Waiting():
		return ErrWaiting
	default:
		return nil
	}
}

// checkMoveNumber returns an error unless number is either zero or the number of the next move.
func (s *Snapshot) checkMoveNumber(number int) error {
	if number != 0 && number != s.MoveCount+1 {
		return fmt.Errorf("%w: the next move is number %d, not %d", ErrStaleMove, s.MoveCount+1, number)
	}
	return nil
}

// AcceptDraw is the command to accept the opponent's draw offer, which ends the game.
type AcceptDraw struct {
	By *Player
	// Number must be the number of the next move, or zero to skip that check.
	Number int
}

func (c AcceptDraw) decide(m *Match) (Decision, error) {
	side := m.actingSide(c.By)
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case m.wasEndedBy(c.By, Agreement) && m.checkMoveNumber(c.Number) == nil:
		return Decision{Unchanged: m.Snapshot}, nil
	}
	if err := m.checkInProgress(); err != nil {
		return Decision{}, err
	}
	if err := m.checkMoveNumber(c.Number); err != nil {
		return Decision{}, err
	}
	if m.DrawOffer != side.Opponent() {
		return Decision{}, ErrNoDrawOffer
	}
	return Decision{Event: Event{Kind: DrawAccepted, Mark: side}}, nil
}

// wasEndedBy reports whether p ended the game for the given reason.
func (s *Snapshot) wasEndedBy(p *Player, reason Reason) bool {
	return s.Result.Reason == reason && s.Seats.holds(p, s.endedBy)
}

// actingSide returns the side that p plays. If p plays both sides, it returns the side to move.
func (s *Snapshot) actingSide(p *Player) engine.Mark {
	if s.Seats.holds(p, s.Turn()) {
		return s.Turn()
	}
	return s.Seats.SideOf(p)
}

// Resign is the command to resign a game. Before the game has started, it cancels the game or declines the invitation.
type Resign struct {
	By *Player
	// OnlyIfWaiting rejects the command if the game has started, so that an attempt to cancel cannot lose the game.
	OnlyIfWaiting bool
	// ProgramFailed records a failure of the player's program, instead of resignation, as the reason for the loss.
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
		return Decision{Event: Event{Kind: ProgramFailureReported, Mark: side}}, nil
	case !m.Over():
		return Decision{Event: Event{Kind: Resigned, Mark: side}}, nil
	case m.wasEndedBy(c.By, Resignation), m.wasEndedBy(c.By, ProgramFailed):
		return Decision{Unchanged: m.Snapshot}, nil
	case m.Declined() && side == m.Seats.vacant(): // The invited player has no seat, so wasEndedBy is false.
		return Decision{Unchanged: m.Snapshot}, nil
	default:
		return Decision{}, engine.ErrGameOver
	}
}

// Withdraw is the command to forfeit the game of a player who has left its tournament or has been deleted.
// Outside a tournament, it is the same as Resign. It has no effect on a game that is over.
type Withdraw struct{ By *Player }

func (c Withdraw) decide(m *Match) (Decision, error) {
	if m.Over() {
		return Decision{Unchanged: m.Snapshot}, nil
	}
	d, err := Resign{By: c.By}.decide(m)
	if err == nil && m.Setup.Tournament != "" {
		d.Event.Kind = Withdrew
	}
	return d, err
}

// Cancel is the command to end a game with no result because its tournament was canceled.
// It has no effect on a game that is over.
type Cancel struct{}

func (Cancel) decide(m *Match) (Decision, error) {
	if m.Over() {
		return Decision{Unchanged: m.Snapshot}, nil
	}
	return Decision{Event: Event{Kind: TournamentCanceled}}, nil
}
