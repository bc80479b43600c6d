package match

import (
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/renju"
)

// A Snapshot is the full state of a game at one version. It is immutable and links to the previous version, so every
// earlier version can be reached from the latest snapshot.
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
	// IllegalMove is the illegal move that lost a strict game, or nil.
	IllegalMove *engine.Move
	// Swap2 is the progress of the opening, if the game has that opening rule. Seats follows any change of sides.
	Swap2 engine.Swap2State
	// DrawOffer is the side with a pending draw offer, or None.
	DrawOffer engine.Mark
	// Rematch is the ID of the latest rematch, if one has been offered. RematchOffers is the number of offers so far.
	Rematch       ID
	RematchOffers int

	// endedBy is the side that resigned, reported a program failure or accepted a draw, or None.
	endedBy engine.Mark
	// turnCount is the number of moves and steps that the players have played. took is how long the last one took.
	turnCount int
	took      time.Duration
	// timeLeft is each side's remaining time, indexed by mark.
	timeLeft [3]time.Duration
	// cells lists the cells of all moves, in order. Later versions append to the same backing array, so a move needs no
	// copy, and the board can be rendered without visiting earlier versions.
	cells    []point
	previous *Snapshot
}

// A point is a cell packed into four bytes, which is enough for the largest board.
type point struct{ row, col uint16 }

func pointOf(c engine.Cell) point { return point{uint16(c.Row), uint16(c.Col)} }

// Move returns the move with the given zero-based index.
func (s *Snapshot) Move(index int) engine.Move {
	p := s.cells[index]
	return engine.Move{Mark: SideOfMove(index), Cell: engine.Cell{Row: int(p.row), Col: int(p.col)}}
}

// Cells returns the cells of the first n moves.
func (s *Snapshot) Cells(n int) []engine.Cell {
	cells := make([]engine.Cell, n)
	for i := range cells {
		cells[i] = s.Move(i).Cell
	}
	return cells
}

// Over reports whether the game has ended.
func (s *Snapshot) Over() bool { return s.Result.Outcome != Undecided }

// Canceled reports whether the game ended with neither a winner nor a draw.
func (s *Snapshot) Canceled() bool { return s.Result.Outcome == Canceled }

// Waiting reports whether the game is waiting for its second player.
func (s *Snapshot) Waiting() bool { return !s.Over() && s.Seats.vacant() != engine.None }

// Open reports whether any player can join the game.
func (s *Snapshot) Open() bool { return s.Waiting() && s.Setup.Invited == "" }

// Reserved reports whether a seat is empty and reserved for an invited player.
func (s *Snapshot) Reserved() bool { return s.Seats.vacant() != engine.None && s.Setup.Invited != "" }

// Declined reports whether the game was canceled by the invited player.
func (s *Snapshot) Declined() bool { return s.Reserved() && s.endedBy == s.Seats.vacant() }

// Turn returns the side of the player who must act, or None if the game has not started or is over. During the steps
// of an opening rule, it can differ from NextStone.
func (s *Snapshot) Turn() engine.Mark {
	switch {
	case s.Over() || s.Waiting():
		return engine.None
	case s.Swap2.InProgress():
		return s.Swap2.Actor()
	default:
		return s.NextStone()
	}
}

// NextStone returns the mark that is placed next, no matter which player places it.
func (s *Snapshot) NextStone() engine.Mark { return SideOfMove(s.MoveCount) }

// ErrAnalysisNotAllowed is the error for a request to analyze a game when CanAnalyze is false.
var ErrAnalysisNotAllowed = errors.New("cannot analyze a game until it is over, " +
	"unless you are playing both sides or playing against the computer outside a tournament")

// CanAnalyze reports whether p is allowed to see the computer's analysis of the game. Analysis is allowed only when
// it cannot give p an unfair advantage over another player.
func (s *Snapshot) CanAnalyze(p *Player) bool {
	isX, isO := s.Seats.holds(p, engine.X), s.Seats.holds(p, engine.O)
	playsBothSides := isX && isO
	playsComputer := (isX || isO) && s.Seats.HasComputer()
	return s.Over() || playsBothSides || playsComputer && s.Setup.Tournament == ""
}

// ComputerToMove returns the computer's level if it is the computer's turn, and zero otherwise.
func (s *Snapshot) ComputerToMove() bot.Level {
	if p := s.Seats.Holder(s.Turn()); p != nil {
		return p.Computer
	}
	return 0
}

// At returns the snapshot of the given version, which must be at most s.Version. It returns nil for version 0.
func (s *Snapshot) At(version int) *Snapshot {
	for s != nil && s.Version > version {
		s = s.previous
	}
	return s
}

// After returns the version that directly follows the snapshot earlier, or nil if there is none yet. If earlier is
// nil, it returns the first version. The boolean is false if earlier is not part of the history of s, which happens if
// the database has lost that version.
func (s *Snapshot) After(earlier *Snapshot) (next *Snapshot, continues bool) {
	if earlier == nil {
		return s.At(1), true
	} else if s.Version <= earlier.Version {
		return nil, s.sameAs(earlier)
	}
	next = s.At(earlier.Version + 1)
	return next, next.previous.sameAs(earlier)
}

// sameAs reports whether two snapshots are the same version of the same history. Equal version numbers are not enough,
// because a number is used again if the database loses a version. The replacement has a later time.
func (s *Snapshot) sameAs(other *Snapshot) bool {
	return s.Version == other.Version && s.Updated.Equal(other.Updated) && s.LastMove == other.LastMove
}

// afterMove returns the snapshot directly after move n, counted from 1. It returns nil if that move has not been made
// or is part of the opening.
func (s *Snapshot) afterMove(n int) *Snapshot {
	if n <= len(s.Setup.Opening)+s.Swap2.Stones || n > s.MoveCount {
		return nil
	}
	for s.previous.MoveCount >= n {
		s = s.previous
	}
	return s
}

// Times returns how long each move took. The time of an opening move is zero.
func (s *Snapshot) Times() []time.Duration {
	times := make([]time.Duration, s.MoveCount)
	for at := s.afterMove(s.MoveCount); at != nil; at = at.afterMove(at.MoveCount - 1) {
		times[at.MoveCount-1] = at.took
	}
	return times
}

// Board returns the current position on a new board, which the caller can modify.
func (s *Snapshot) Board() *engine.Game { return s.BoardAfter(s.MoveCount) }

// BoardAfter is like Board, but plays only the first n moves.
func (s *Snapshot) BoardAfter(n int) *engine.Game {
	// Neither call can fail, because the rules and the moves have already been validated.
	board, _ := engine.New(s.Setup.Rules.Board())
	for i := range n {
		_ = board.Play(SideOfMove(i), s.Move(i).Cell)
	}
	return board
}

// ForbiddenCells returns the empty cells that renju forbids for the side to move. It avoids building a board, because
// that would be most of the server's work for a renju move.
func (s *Snapshot) ForbiddenCells() []engine.Cell {
	if s.Setup.Rules.Variant != engine.Renju || s.Turn() != engine.X || s.Swap2.InProgress() {
		return nil
	}
	return renju.Forbidden(s.Setup.Rules.Size, s.Cells(s.MoveCount))
}
