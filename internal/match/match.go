// Package match is the life of a networked game, as pure functions. Decide
// turns a command into an event or a refusal, and Apply turns an event into the
// next state. Nothing here reads a clock, stores anything or changes a value
// that it was given.
package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// A Match is the latest version of a game, with what it takes to judge the next
// move. It never changes.
type Match struct {
	*Snapshot
	board *engine.Game
}

// Create returns the first event of a game.
func Create(setup Setup, now time.Time) Event {
	return Event{Kind: Created, Time: stamp(now), Detail: Detail{Setup: &setup}}
}

// stamp keeps of a time what a store does, so that a replay equals the original.
func stamp(t time.Time) time.Time { return time.UnixMicro(t.UnixMicro()).UTC() }

// Replay returns the game that a whole log describes.
func Replay(id ID, log ...Event) (*Match, error) {
	if len(log) == 0 || log[0].Kind != Created || log[0].Detail.Setup == nil {
		return nil, fmt.Errorf("the log of game %s has no beginning", id)
	}
	created, setup := log[0].Time, log[0].Detail.Setup
	board, err := engine.New(engine.Rules{Size: setup.Rules.Size, WinLength: setup.Rules.WinLength})
	if err != nil {
		return nil, damaged(id, 1, err)
	}
	first := &Snapshot{
		origin:  &origin{ID: id, Rules: setup.Rules, Listed: setup.Listed, Created: created, invited: setup.Invited},
		Seats:   setup.Seats,
		Version: 1,
		Updated: created,
	}
	return (&Match{first, board}).Apply(log[1:]...)
}

// Apply returns the game after more events. It fails only on a damaged log.
func (m *Match) Apply(events ...Event) (*Match, error) {
	if len(events) == 0 {
		return m, nil
	}
	next := &Match{m.Snapshot, m.Board()}
	for _, e := range events {
		s := *next.Snapshot
		s.previous, s.Version, s.Updated = next.Snapshot, s.Version+1, e.Time
		if err := s.absorb(e, next.board); err != nil {
			return nil, damaged(s.ID, s.Version, err)
		}
		next.Snapshot = &s
	}
	return next, nil
}

// Board returns the position, in a copy of the caller's own.
func (m *Match) Board() *engine.Game { return m.board.Clone() }

// absorb changes a snapshot that nobody has seen yet, and its board.
func (s *Snapshot) absorb(e Event, board *engine.Game) error {
	switch e.Kind {
	case Joined:
		s.Seats = s.With(e.Mark, e.Detail.Joiner)
	case Moved:
		if err := board.Play(e.Mark, e.Cell); err != nil {
			return err
		}
		s.MoveCount, s.LastMove = board.MoveCount(), engine.Move{Mark: e.Mark, Cell: e.Cell}
		if status := board.Status(); status == engine.Draw {
			s.Result = Result{Ending: BoardFull}
		} else if status != engine.InProgress {
			s.Result = Result{Ending: Line, Winner: e.Mark, Line: board.WinningLine()}
		}
	case Resigned:
		result := Result{Ending: Resignation, resigned: e.Mark}
		if !s.Waiting() {
			result.Winner = e.Mark.Opponent()
		}
		s.Result = result
	case TimedOut:
		result := Result{Ending: Timeout}
		if s.MoveCount >= 2 { // or else the late side never began
			result.Winner = s.Turn().Opponent()
		}
		s.Result = result
	case RematchOffered:
		s.Rematch = e.Detail.Rematch
	default:
		return errors.New("unknown kind of event")
	}
	return nil
}

// damaged hides its cause from errors.Is, lest it pass for a player's mistake.
func damaged(id ID, version int, cause error) error {
	return fmt.Errorf("the log of game %s is damaged at version %d: %s", id, version, cause.Error())
}
