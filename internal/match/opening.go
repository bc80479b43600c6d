package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// ErrWrongPhase is the error for a move during the steps of an opening rule, and for a step that is not the next one.
var ErrWrongPhase = errors.New("wrong phase of the game")

// An OpeningAction is the stored form of an engine.Swap2Action.
type OpeningAction struct {
	Cells []engine.Cell `json:"cells,omitempty"`
	Side  engine.Mark   `json:"side,omitempty"`
}

// PlayOpening is the command to play one step of the game's opening rule.
type PlayOpening struct {
	By     *Player
	Step   engine.Swap2Step
	Action engine.Swap2Action
}

func (c PlayOpening) decide(m *Match) (Decision, error) {
	if err := c.Step.Check(c.Action); err != nil {
		return Decision{}, err
	}
	if s := m.afterStep(c.Step); s != nil && c.madeVersion(s) {
		return Decision{Unchanged: s}, nil
	}
	side := m.Seats.SideOf(c.By)
	// The order of these checks follows the precedence of errors that the API documents.
	board := m.currentBoard()
	cell, illegal := board.CheckStones(c.Action.Cells)
	isNextStep := side == m.Turn() && c.Step == m.Swap2.Step
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case m.Setup.Rules.Strict && illegal != nil && isNextStep:
		forfeit := Event{Kind: PlayedIllegalMove, Mark: side, Detail: Detail{Illegal: &cell}}
		return Decision{Event: forfeit, Err: illegal}, nil
	}
	for _, cell := range c.Action.Cells {
		if err := board.Check(engine.X, cell); errors.Is(err, engine.ErrOffBoard) {
			return Decision{}, err
		}
	}
	if err := m.checkStep(c.Step); err != nil {
		return Decision{}, err
	}
	if side != m.Turn() {
		return Decision{}, fmt.Errorf("%w: your opponent must %v", engine.ErrOutOfTurn, c.Step)
	}
	if illegal != nil {
		return Decision{}, illegal
	}
	return Decision{Event: OpeningEvent(side, c.Action)}, nil
}

// OpeningEvent returns the event in which the player who holds the given side plays a step.
func OpeningEvent(side engine.Mark, action engine.Swap2Action) Event {
	return Event{Kind: PlayedOpening, Mark: side, Detail: Detail{Opening: new(OpeningAction(action))}}
}

// madeVersion reports whether s is the result of a command that is identical to c.
func (c PlayOpening) madeVersion(s *Snapshot) bool {
	actions := s.Swap2.Actions(s.Cells(s.Swap2.Stones))
	return s.Seats.holds(c.By, s.Swap2.SideOfStep(c.Step)) && actions[len(actions)-1].Equal(c.Action)
}

// checkStep returns an error unless the game is in progress and step is its next step. An ordinary move needs the step
// engine.Settled.
func (s *Snapshot) checkStep(step engine.Swap2Step) error {
	if err := s.checkInProgress(); err != nil {
		return err
	}
	switch {
	case step == s.Swap2.Step:
		return nil
	case s.Setup.Rules.OpeningRule == engine.NoOpeningRule:
		return fmt.Errorf("%w: this game has no opening rule", ErrWrongPhase)
	case !s.Swap2.InProgress():
		return fmt.Errorf("%w: the Swap2 opening is over", ErrWrongPhase)
	default:
		return fmt.Errorf("%w: the next step of the Swap2 opening is to %v", ErrWrongPhase, s.Swap2.Step)
	}
}

// applyOpening applies a PlayedOpening event. If the players change sides, their clocks go with them.
func (s *Snapshot) applyOpening(action engine.Swap2Action, board *engine.Game) error {
	if err := s.Swap2.Step.Check(action); err != nil {
		return err
	}
	if _, err := board.CheckStones(action.Cells); err != nil {
		return err
	}
	for _, cell := range action.Cells {
		_ = board.Play(s.NextStone(), cell) // CheckStones has accepted the cell.
		s.addMove(cell)
	}
	s.Swap2 = s.Swap2.After(action)
	if s.Swap2.Swapped() {
		s.Seats = s.Seats.Swapped()
		s.timeLeft[engine.X], s.timeLeft[engine.O] = s.timeLeft[engine.O], s.timeLeft[engine.X]
	}
	return nil
}

// afterStep returns the snapshot directly after the given step, or nil if that step has not been played.
func (s *Snapshot) afterStep(step engine.Swap2Step) *Snapshot {
	if s.Swap2.Stones == 0 {
		return nil
	}
	for ; s.previous != nil; s = s.previous {
		if s.previous.Swap2.Step == step && s.Swap2.Step != step {
			return s
		}
	}
	return nil
}

// StepTimes returns how long each completed step of the opening rule took, in order.
func (s *Snapshot) StepTimes() (times []time.Duration) {
	for ; s.Swap2.Stones > 0; s = s.previous {
		if s.Swap2 != s.previous.Swap2 {
			times = append(times, s.took)
		}
	}
	slices.Reverse(times)
	return times
}

// StartingSeats returns the seats as they were before any swap, so the opener holds X.
func (s *Snapshot) StartingSeats() Seats {
	if s.Swap2.Swapped() {
		return s.Seats.Swapped()
	}
	return s.Seats
}
