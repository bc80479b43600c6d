package match

import (
	"iter"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// A Snapshot is a game at one version. It never changes, and it links to the
// version before, so whoever holds the latest holds them all.
type Snapshot struct {
	ID               ID
	Setup            *Setup
	Version          int
	Created, Updated time.Time
	Seats            Seats
	MoveCount        int
	LastMove         engine.Move
	Result           Result
	WinningLine      []engine.Cell
	// IllegalMove is the move that lost a strict game, if one did.
	IllegalMove *engine.Move
	// DrawOffer is the side whose offer of a draw stands, or None.
	DrawOffer engine.Mark
	// Rematch names the game that follows, once it has been offered.
	Rematch ID

	// endedBy is the side that resigned or accepted a draw, if one did.
	endedBy engine.Mark
	// took is how long the last move took.
	took time.Duration
	// timeLeft is each side's clock, by its mark.
	timeLeft [3]time.Duration
	previous *Snapshot
}

// Over reports whether the game has ended.
func (s *Snapshot) Over() bool { return s.Result.Outcome != Undecided }

// Cancelled reports whether the game ended with neither a winner nor a draw.
func (s *Snapshot) Cancelled() bool { return s.Result.Outcome == Cancelled }

// Waiting reports whether the game has yet to start.
func (s *Snapshot) Waiting() bool { return !s.Over() && s.Seats.vacant() != engine.None }

// Open reports whether anyone may join.
func (s *Snapshot) Open() bool { return s.Waiting() && s.Setup.Invited == "" }

// Reserved reports whether a seat is empty and kept for one player.
func (s *Snapshot) Reserved() bool { return s.Seats.vacant() != engine.None && s.Setup.Invited != "" }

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

// ComputerToMove returns the level at which the computer is to move, or zero.
func (s *Snapshot) ComputerToMove() bot.Level {
	if p := s.Seats.Holder(s.Turn()); p != nil {
		return p.Computer
	}
	return 0
}

// At returns the game as it was at a version up to s.Version, and nil for version 0.
func (s *Snapshot) At(version int) *Snapshot {
	for s != nil && s.Version > version {
		s = s.previous
	}
	return s
}

// After returns the version that follows an earlier one, which may be nil, or nil if
// none does yet. It reports whether the earlier one is part of this history at all.
func (s *Snapshot) After(earlier *Snapshot) (next *Snapshot, continues bool) {
	if earlier == nil {
		return s.At(1), true
	} else if s.Version <= earlier.Version {
		return nil, s.sameAs(earlier)
	}
	next = s.At(earlier.Version + 1)
	return next, next.previous.sameAs(earlier)
}

// sameAs tells histories apart by time: one that replaces another is made later.
func (s *Snapshot) sameAs(other *Snapshot) bool {
	return s.Version == other.Version && s.Updated.Equal(other.Updated) && s.LastMove == other.LastMove
}

// afterMove returns the game just after its nth move, or nil if no player has made that.
func (s *Snapshot) afterMove(n int) *Snapshot {
	if n <= len(s.Setup.Opening) || n > s.MoveCount {
		return nil
	}
	for s.previous.MoveCount >= n {
		s = s.previous
	}
	return s
}

// A Ply is a move, and how long it took. One of an opening took no time.
type Ply struct {
	engine.Move
	Took time.Duration
}

// Moves yields each move with its index, the last one first.
func (s *Snapshot) Moves() iter.Seq2[int, Ply] {
	return func(yield func(int, Ply) bool) {
		for at := s.afterMove(s.MoveCount); at != nil; at = at.afterMove(at.MoveCount - 1) {
			if !yield(at.MoveCount-1, Ply{at.LastMove, at.took}) {
				return
			}
		}
		for i, cell := range slices.Backward(s.Setup.Opening) {
			if !yield(i, Ply{Move: engine.Move{Mark: Mover(i), Cell: cell}}) {
				return
			}
		}
	}
}

// Board returns the position, on a board of the caller's own.
func (s *Snapshot) Board() *engine.Game {
	moves := make([]engine.Move, s.MoveCount)
	for i, ply := range s.Moves() {
		moves[i] = ply.Move
	}
	// Neither call can fail, as the rules and the moves have been accepted once.
	board, _ := engine.New(s.Setup.Rules.Board())
	for _, move := range moves {
		_ = board.Play(move.Mark, move.Cell)
	}
	return board
}
