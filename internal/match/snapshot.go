package match

import (
	"iter"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// joinTimeout is how long a game waits for its second player.
const joinTimeout = 24 * time.Hour

// An Ending tells what ended a game.
type Ending uint8

// The endings.
const (
	NotEnded Ending = iota
	Line
	BoardFull
	Resignation
	Timeout
)

// A Snapshot is a game at one version. It never changes, and it links to the
// version before, so whoever holds the latest holds them all.
type Snapshot struct {
	*origin
	Seats
	Version   int
	Updated   time.Time
	MoveCount int
	LastMove  engine.Move
	Result       // zero until the game is over
	Rematch   ID // the game that follows, once offered
	previous  *Snapshot
}

// origin is what all versions of a game share.
type origin struct {
	ID      ID
	Rules   Rules
	Listed  bool
	Created time.Time
	invited string
}

// A Result is how a game ended.
type Result struct {
	Ending Ending
	Winner engine.Mark // None for a draw or a cancelled game
	Line   []engine.Cell
	// resigned is the side that resigned, if one did.
	resigned engine.Mark
}

// Over reports whether the game has ended.
func (s *Snapshot) Over() bool { return s.Ending != NotEnded }

// Cancelled reports whether the game ended with neither a winner nor a draw.
func (s *Snapshot) Cancelled() bool {
	return s.Over() && s.Winner == engine.None && s.Ending != BoardFull
}

// Waiting reports whether the game has yet to start.
func (s *Snapshot) Waiting() bool { return !s.Over() && s.vacant() != engine.None }

// Open reports whether anyone may join.
func (s *Snapshot) Open() bool { return s.Waiting() && s.invited == "" }

// Turn returns the side to move: None before the game starts and after it ends.
func (s *Snapshot) Turn() engine.Mark {
	switch {
	case s.Over() || s.Waiting():
		return engine.None
	case s.MoveCount == 0:
		return engine.X
	default:
		return s.LastMove.Mark.Opponent()
	}
}

// ComputerToMove returns the level at which the server is to move, or zero.
func (s *Snapshot) ComputerToMove() bot.Level {
	if p := s.Holder(s.Turn()); p != nil {
		return p.Computer
	}
	return 0
}

// Allowance returns the time that a game in this state has for its next change.
func (s *Snapshot) Allowance() time.Duration {
	if s.Waiting() {
		return joinTimeout
	}
	return s.Rules.MoveTimeout
}

// Deadline returns when the allowance runs out. It means nothing once the game
// is over.
func (s *Snapshot) Deadline() time.Time { return s.Updated.Add(s.Allowance()) }

// At returns the game as it was at a version from 1 to s.Version.
func (s *Snapshot) At(version int) *Snapshot {
	for s.Version > version {
		s = s.previous
	}
	return s
}

// afterMove returns the game just after its nth move, or nil.
func (s *Snapshot) afterMove(n int) *Snapshot {
	if n < 1 || n > s.MoveCount {
		return nil
	}
	for s.previous.MoveCount >= n {
		s = s.previous
	}
	return s
}

// Moves yields each move with its index, the last one first.
func (s *Snapshot) Moves() iter.Seq2[int, engine.Move] {
	return func(yield func(int, engine.Move) bool) {
		for at := s.afterMove(s.MoveCount); at != nil; at = at.afterMove(at.MoveCount - 1) {
			if !yield(at.MoveCount-1, at.LastMove) {
				return
			}
		}
	}
}
