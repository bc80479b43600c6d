// Package match is the life of a game, on a server or offline. Decide turns a
// command into an event or a refusal, and Apply turns events into the next state.
// Nothing here reads a clock or stores anything.
package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// A Match is the latest snapshot of a game, with the board that judges the next
// move. It never changes, but Decide and Apply hand that board on to the next
// version, so one game takes one such call at a time.
type Match struct {
	*Snapshot
	board *engine.Game
	// cellsShared says that a discarded version has appended to cells, so they must be copied before another does.
	cellsShared bool
}

// Create returns the first event of a game.
func Create(setup Setup, now time.Time) Event {
	return Event{Kind: Created, Time: toMicrosecond(now), Detail: Detail{Setup: &setup}}
}

// Replay returns the game that a whole log describes.
func Replay(id ID, log ...Event) (*Match, error) {
	if len(log) == 0 || log[0].Kind != Created || log[0].Detail.Setup == nil {
		return nil, errors.New("the log does not start with the event that creates the game")
	}
	created := log[0]
	setup := created.Detail.Setup
	board, err := setup.Rules.Start(setup.Opening)
	if err != nil {
		return nil, invalidAt(1, err)
	}
	first := &Snapshot{ID: id, Setup: setup, Version: 1, Created: created.Time, Updated: created.Time, Seats: setup.Seats}
	first.timeLeft[engine.X] = setup.Rules.Clock.Initial
	first.timeLeft[engine.O] = setup.Rules.Clock.Initial
	for _, cell := range setup.Opening {
		first.addMove(cell)
	}
	return (&Match{Snapshot: first, board: board}).Apply(log[1:]...)
}

// Apply returns the game after more events. It fails only on a log that Decide
// could not have made.
func (m *Match) Apply(events ...Event) (*Match, error) {
	for _, e := range events {
		if e.Charged < 0 {
			e.Charged = e.Time.Sub(m.Updated)
		}
		next := *m.Snapshot
		next.previous = m.Snapshot
		next.Version++
		next.Updated = e.Time
		board := m.currentBoard()
		if m.cellsShared {
			next.cells = slices.Clone(next.cells)
		}
		if err := next.applyEvent(e, board); err != nil {
			return nil, invalidAt(next.Version, err)
		}
		m = &Match{Snapshot: &next, board: board}
	}
	return m, nil
}

// currentBoard returns the board of this version. If a later version has played
// on it, as when a move was decided but not stored, the position is set up again.
// Copying it for each move instead would make a long game take quadratic time.
func (m *Match) currentBoard() *engine.Game {
	if m.board.MoveCount() != m.MoveCount {
		m.board = m.Board()
		m.cellsShared = true
	}
	return m.board
}

// applyEvent changes a snapshot that nobody has seen yet, and its board.
func (s *Snapshot) applyEvent(e Event, board *engine.Game) error {
	if !s.admits(e) {
		return errors.New("the event is inconsistent with the previous events")
	}
	s.timeLeft = s.timeLeftAfter(e)
	s.DrawOffer = engine.None
	switch e.Kind {
	case Joined:
		s.Seats = s.Seats.With(e.Mark, e.Detail.Joiner)
	case Moved:
		if err := board.Play(e.Mark, e.Cell); err != nil {
			return err
		}
		s.addMove(e.Cell)
		s.took = e.Charged
		s.WinningLine = board.WinningLine()
		if e.Detail.OffersDraw && board.Status() == engine.InProgress {
			s.DrawOffer = e.Mark
		}
	case Resigned, Failed, DrawAccepted:
		s.endedBy = e.Mark
	case Forfeited:
		s.IllegalMove = &engine.Move{Mark: e.Mark, Cell: *e.Detail.Illegal}
	case RematchOffered:
		s.Rematch = e.Detail.Rematch
	case Created, TimedOut, Withdrew, Stopped:
	}
	switch {
	case e.Detail.Result != nil:
		s.Result = *e.Detail.Result
	case !s.Over():
		// The event is being decided, or is from format 1, which stated no results.
		s.Result = s.judge(e, board)
	}
	return nil
}

func (s *Snapshot) addMove(cell engine.Cell) {
	s.LastMove = engine.Move{Mark: Mover(s.MoveCount), Cell: cell}
	s.cells = append(s.cells, pointOf(cell))
	s.MoveCount++
}

// admits reports whether an event could come next, apart from the board's rules.
func (s *Snapshot) admits(e Event) bool {
	bySide := e.Mark == engine.X || e.Mark == engine.O
	switch e.Kind {
	case Joined:
		return s.Waiting() && e.Mark == s.Seats.vacant() && e.Detail.Joiner != nil
	case Moved:
		return bySide && e.Mark == s.Turn()
	case Resigned, Failed, Withdrew:
		return bySide && !s.Over()
	case DrawAccepted:
		return bySide && e.Mark == s.DrawOffer.Opponent()
	case Forfeited:
		return bySide && e.Mark == s.Turn() && e.Detail.Illegal != nil
	case TimedOut, Stopped:
		return !s.Over()
	case RematchOffered:
		return s.Over() && s.Rematch == ""
	default:
		return false
	}
}

// invalidAt hides its cause from errors.Is, lest it pass for a player's mistake.
func invalidAt(version int, cause error) error {
	return fmt.Errorf("version %d is invalid: %s", version, cause.Error())
}
