package client

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Rules are the terms of a game. In a request, a zero field means its default.
type Rules struct {
	// Size is the side of the board, 1 to 64. The default is 3, or 15 in renju.
	Size int
	// WinLength is how many in a row win. The default is Size, or 5 in renju.
	WinLength int
	// MoveTimeout is 1 second to 30 days. The default is 7 days, or 1 minute in a
	// FindMatch or a tournament with no clock.
	MoveTimeout time.Duration
	// Clock is each side's time for the whole game. MoveTimeout holds as well.
	Clock Clock
	// Strict makes a move off the board, on a mark or on a forbidden cell lose the game.
	Strict bool
	// Variant says which lines win.
	Variant engine.Variant
	// FairOpening has the server put down a few marks after which neither side is ahead. It needs
	// five in a row, and a Size of 9 or more. Rematches change the marks every second game.
	FairOpening bool
}

// A Clock is a Fischer clock, or none if it is zero. Outside a tournament each side's first
// move is not charged, and may take Initial or a minute, whichever is longer.
type Clock struct {
	// Initial is 1 second to 30 days.
	Initial time.Duration
	// Increment is added after each move that is charged. It is a day at most.
	Increment time.Duration
}

// A Player is what anyone may know of a player.
type Player struct {
	ID       string
	Name     string    // It is empty once the player has been deleted.
	Computer bot.Level // It is zero unless the server plays this side.
}

// A Status tells where a game stands. Once it has left StatusInProgress it never
// changes.
type Status int

// These are the statuses.
const (
	StatusInProgress Status = iota + 1 // The game is waiting to start, or being played.
	StatusXWon
	StatusOWon
	StatusDraw
	StatusCancelled // The game ended without a result.
)

// An Ending tells what ended a game. Later servers may know more of them.
type Ending int

// These are the endings.
const (
	NotEnded Ending = iota
	ByLine
	ByFullBoard
	ByResignation
	ByTimeout
	ByAgreement
	ByIllegalMove
	ByWithdrawal     // The loser had left the tournament, or been removed.
	ByCallingOff     // The tournament was cancelled.
	ByProgramFailure // The loser's program crashed, hung or rejected the game.
)

// A Game is a snapshot of a game.
type Game struct {
	ID string
	// Version is 1 at creation and one more for each change.
	Version int
	Rules   Rules
	// X and O are the players. A seat not yet taken is the zero Player.
	X, O Player
	// Rows is the board from the top, with "X", "O" or "." for each cell.
	Rows []string
	// Turn is the side to move: None before the start and after the end.
	Turn      engine.Mark
	MoveCount int
	// Moves is every move in the order of play, including any opening. It is filled in for a Chooser, by
	// Watch and History, and by Move and AcceptDraw if the game that they answer has it. Otherwise it is nil.
	Moves []engine.Move
	// ForbiddenCells is the empty cells that the side to move may not take, row by row. Only renju has any.
	ForbiddenCells []engine.Cell
	// OpeningMoveCount is how many of the moves were an opening, which neither player made.
	OpeningMoveCount int
	// LastMove has the Mark None while the board is empty.
	LastMove engine.Move
	// DrawOffer is the side whose last move offered a draw, while the offer stands.
	DrawOffer engine.Mark
	// IllegalMove has the Mark None unless it has lost a strict game. It is not on the board.
	IllegalMove engine.Move
	// XTimeLeft and OTimeLeft are the clocks as of Updated. See also [Client.TimeLeftNow].
	XTimeLeft, OTimeLeft time.Duration
	// ClockRunning says that the side to move is being charged on its clock.
	ClockRunning bool
	// Status is the result, as the server states it.
	Status Status
	// Ending is NotEnded until the game is over.
	Ending Ending
	// Winner is None unless the game was won.
	Winner      engine.Mark
	WinningLine []engine.Cell
	// Deadline is when the side to move, or the wait for an opponent, runs out of
	// time. It is zero once the game is over. An outage may move it: see WatchOptions.Deadlines.
	Deadline         time.Time
	Created, Updated time.Time
	Listed           bool
	// RematchID names the game that follows, once a player has asked for one.
	RematchID string
	// PreviousID names the game whose rematch this is, where that is known.
	PreviousID string
	// SeatReserved says that the empty seat is kept for one player, as in a rematch.
	SeatReserved bool
	// TournamentID names the tournament that has made the game, if one has.
	TournamentID string

	// Event is why Watch has yielded the game. It is EventSnapshot from any other call.
	Event Event
	// Presence is known only to a Watch with WatchOptions.Presence, while that is connected. Otherwise it is nil.
	Presence *Presence

	// outages is how much later Deadline is than the one that the server stated with this version.
	outages time.Duration
	wire    *pb.Game
}

// Over reports whether the game has ended.
func (g Game) Over() bool { return g.Ending != NotEnded }

// Cancelled reports whether the game ended with neither a winner nor a draw.
func (g Game) Cancelled() bool { return g.Status == StatusCancelled }

// Waiting reports whether the game has yet to start.
func (g Game) Waiting() bool { return !g.Over() && g.Turn == engine.None }

// Player returns who plays a side.
func (g Game) Player(side engine.Mark) Player {
	switch side {
	case engine.X:
		return g.X
	case engine.O:
		return g.O
	default:
		return Player{}
	}
}

// TimeLeft returns what a side's clock showed at g.Updated, or zero if there is no clock.
func (g Game) TimeLeft(side engine.Mark) time.Duration {
	switch side {
	case engine.X:
		return g.XTimeLeft
	case engine.O:
		return g.OTimeLeft
	default:
		return 0
	}
}

// At returns the mark on c: None if it is empty or off the board.
func (g Game) At(c engine.Cell) engine.Mark {
	if c.Row < 0 || c.Row >= len(g.Rows) || c.Col < 0 || c.Col >= len(g.Rows[c.Row]) {
		return engine.None
	}
	switch g.Rows[c.Row][c.Col] {
	case 'X':
		return engine.X
	case 'O':
		return engine.O
	default:
		return engine.None
	}
}

// EmptyCells returns the cells that hold no mark, row by row.
func (g Game) EmptyCells() (cells []engine.Cell) {
	cells = slices.Grow(cells, max(0, len(g.Rows)*len(g.Rows)-g.MoveCount))
	for row, marks := range g.Rows {
		for col := range len(marks) {
			c := engine.Cell{Row: row, Col: col}
			if g.At(c) == engine.None {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// LegalCells returns the cells that the side to move may take, row by row: those that are empty and not forbidden.
func (g Game) LegalCells() []engine.Cell {
	return slices.DeleteFunc(g.EmptyCells(), func(c engine.Cell) bool { return slices.Contains(g.ForbiddenCells, c) })
}

// Proto returns a copy of the message that the server sent.
func (g Game) Proto() *pb.Game { return proto.CloneOf(g.wire) }
