package match

import (
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/renju"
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
	// cells is those of all the moves, in order. Later versions append to the same array,
	// so a move copies nothing, and a board is drawn without going back through versions.
	cells    []point
	previous *Snapshot
}

// A point is a cell in four bytes, which is enough for the largest board.
type point struct{ row, col uint16 }

func pointOf(c engine.Cell) point { return point{uint16(c.Row), uint16(c.Col)} }

// Move returns the move with an index, from 0.
func (s *Snapshot) Move(index int) engine.Move {
	p := s.cells[index]
	return engine.Move{Mark: Mover(index), Cell: engine.Cell{Row: int(p.row), Col: int(p.col)}}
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

// ErrNoAdvice means that a game is not open to advice.
var ErrNoAdvice = errors.New("cannot analyze a game until it is over, unless you are playing both sides or playing against the computer outside a tournament")

// OpenToAdvice reports whether a player could be told the computer's view of the game with no harm to anyone.
func (s *Snapshot) OpenToAdvice(p *Player) bool {
	isX, isO := s.Seats.holds(p, engine.X), s.Seats.holds(p, engine.O)
	return s.Over() || isX && isO || (isX || isO) && s.Seats.HasComputer() && s.Setup.Tournament == ""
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

// Times returns how long each move took. One of an opening took no time.
func (s *Snapshot) Times() []time.Duration {
	times := make([]time.Duration, s.MoveCount)
	for at := s.afterMove(s.MoveCount); at != nil; at = at.afterMove(at.MoveCount - 1) {
		times[at.MoveCount-1] = at.took
	}
	return times
}

// Board returns the position, on a board of the caller's own.
func (s *Snapshot) Board() *engine.Game { return s.BoardAfter(s.MoveCount) }

// BoardAfter is Board after only the first n moves.
func (s *Snapshot) BoardAfter(n int) *engine.Game {
	// Neither call can fail, as the rules and the moves have been accepted once.
	board, _ := engine.New(s.Setup.Rules.Board())
	for i := range n {
		_ = board.Play(Mover(i), s.Move(i).Cell)
	}
	return board
}

// ForbiddenCells returns the empty cells that the side to move may not take. It sets up no
// board, as that would take most of the time that a server spends on a move of renju.
func (s *Snapshot) ForbiddenCells() []engine.Cell {
	if s.Setup.Rules.Variant != engine.Renju || s.Turn() != engine.X {
		return nil
	}
	cells := make([]engine.Cell, s.MoveCount)
	for i := range cells {
		cells[i] = s.Move(i).Cell
	}
	return renju.Forbidden(s.Setup.Rules.Size, cells)
}
