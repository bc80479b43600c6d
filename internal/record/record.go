// Package record reads and writes game records. It reads SGF, Piskvork (.psq), JSON Lines, PlayOK's text,
// RenjuNet's XML and plain move lists, and it writes SGF, .psq, JSON Lines, CSV and PGN.
package record

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// A Game is the record of one game. Fields that the file's format cannot store are zero.
type Game struct {
	ID      string
	Started time.Time
	// Tournament is the ID of the tournament that created the game, if any. A record from RenjuNet has the
	// tournament's name instead. Round is counted from 1.
	Tournament string
	Round      int
	Rules      match.Rules
	X, O       match.Player
	// Moves lists all moves, beginning with X's. OpeningMoveCount is the number of leading moves that belong to the
	// opening, and so were not chosen by either player.
	Moves            []Move
	OpeningMoveCount int
	// Swap2 is the state that the opening reached, in a game with that rule. Its stones are the first Moves, and X and
	// O are the players after any swap. StepTimes holds the time that each of its steps took, or is nil if unknown.
	Swap2     engine.Swap2State
	StepTimes []time.Duration
	// Result is the result as played. It can have an outcome without a reason.
	Result match.Result
	// Ruling, unless it is Undecided, is the outcome with which a tournament's organizer replaced Result.
	Ruling match.Outcome
	// Illegal is an illegal move that was attempted after the last move in Moves, or nil.
	Illegal *engine.Cell
	// Note is a message for the user about anything unusual in the file. It is never written to a file.
	Note string
}

// A Move is a cell and the time that the player took to choose it.
type Move struct {
	Cell engine.Cell
	Took time.Duration
}

// FromSnapshot returns the record of a snapshot. Both seats must be taken.
func FromSnapshot(s *match.Snapshot) Game {
	g := Game{
		ID: string(s.ID), Started: s.Created, Tournament: string(s.Setup.Tournament),
		Rules: s.Setup.Rules, X: *s.Seats.X, O: *s.Seats.O,
		Moves: make([]Move, s.MoveCount), OpeningMoveCount: len(s.Setup.Opening), Result: s.Result,
		Swap2: s.Swap2, StepTimes: s.StepTimes(),
	}
	for i, took := range s.Times() {
		g.Moves[i] = Move{s.Move(i).Cell, took}
	}
	if s.IllegalMove != nil {
		g.Illegal = &s.IllegalMove.Cell
	}
	return g
}

// roundText returns the game's round, or "" if it has none.
func (g Game) roundText() string {
	if g.Round < 1 {
		return ""
	}
	return strconv.Itoa(g.Round)
}

// Cells returns the cells of the first n moves.
func (g Game) Cells(n int) []engine.Cell {
	var cells []engine.Cell
	for _, move := range g.Moves[:n] {
		cells = append(cells, move.Cell)
	}
	return cells
}

// Replay returns the match after the game's last move. It does not apply an ending that is not a move, such as a
// resignation. It uses now as the timestamp of every event, so the current turn begins at that time.
func (g Game) Replay(now time.Time) (*match.Match, error) {
	setup := match.Setup{
		Rules: g.Rules, Seats: match.Seats{X: &g.X, O: &g.O},
		Opening: g.Cells(g.OpeningMoveCount), Tournament: match.ID(g.Tournament),
	}
	if g.Swap2.Swapped() {
		setup.Seats = setup.Swapped()
	}
	log := []match.Event{match.Create(setup, now)}
	state := engine.NewSwap2()
	for i, action := range g.Swap2.Actions(g.Cells(g.Swap2.Stones)) {
		step := match.OpeningEvent(state.Actor(), action)
		step.Time = log[0].Time
		if i < len(g.StepTimes) {
			step.TimeUsed = g.StepTimes[i]
		}
		log, state = append(log, step), state.After(action)
	}
	for i := g.firstOrdinaryMove(); i < len(g.Moves); i++ {
		log = append(log, match.Event{
			Kind: match.Moved, Time: log[0].Time, Mark: match.SideOfMove(i),
			Cell: g.Moves[i].Cell, TimeUsed: g.Moves[i].Took,
		})
	}
	return match.Replay(match.ID(g.ID), log...)
}

// Until returns the game as it was after n moves. With Swap2, that includes a choice of side made at that point. If n
// is in the middle of a step, the result omits that whole step.
func (g Game) Until(n int) Game {
	if n < g.Swap2.Stones {
		steps := 0
		if n >= engine.PlaceThree.Stones() {
			steps = 1
		}
		return g.UntilStep(steps)
	}
	g.Moves = g.Moves[:n:n]
	g.OpeningMoveCount = min(g.OpeningMoveCount, n)
	g.Result = match.Result{}
	g.Ruling = match.Undecided
	g.Illegal = nil
	g.Note = ""
	return g
}

// UntilStep returns the game as it was after n steps of Swap2. The game must have at least that many.
func (g Game) UntilStep(n int) Game {
	state := engine.NewSwap2()
	for _, action := range g.Swap2.Actions(g.Cells(g.Swap2.Stones))[:n] {
		state = state.After(action)
	}
	if state.Swapped() != g.Swap2.Swapped() {
		g.X, g.O = g.O, g.X
	}
	g.Swap2 = state
	g.StepTimes = slices.Clip(g.StepTimes[:min(n, len(g.StepTimes))])
	return g.Until(state.Stones)
}

// AsOpening returns a new game that has the first n moves of g as its opening. It has the same rules as g, except for
// those that determine the opening.
func (g Game) AsOpening(n int) Game {
	g.Rules.FairOpening, g.Rules.OpeningRule = false, engine.NoOpeningRule
	return FromOpening(g.Rules, g.Cells(n))
}

// FromOpening returns a new game with the given opening, no other moves and no players.
func FromOpening(rules match.Rules, opening []engine.Cell) Game {
	g := Game{Rules: rules, OpeningMoveCount: len(opening)}
	if rules.OpeningRule == engine.Swap2 {
		g.Swap2 = engine.NewSwap2()
	}
	for _, cell := range opening {
		g.Moves = append(g.Moves, Move{Cell: cell})
	}
	return g
}

// DescribeBoard returns a description of r, such as "15x15, 5 in a row", "15x15, exactly 5 in a row" or "15x15, renju".
func DescribeBoard(r engine.Rules) string {
	switch r.Variant {
	case engine.Exact:
		return fmt.Sprintf("%dx%[1]d, exactly %d in a row", r.Size, r.WinLength)
	case engine.Renju:
		return fmt.Sprintf("%dx%[1]d, renju", r.Size)
	default:
		return fmt.Sprintf("%dx%[1]d, %d in a row", r.Size, r.WinLength)
	}
}

// gomokuSize is the board size of a record that does not specify one.
const gomokuSize = 15

// defaultWinLength returns the win length for a record that does not specify one: 5 as in gomoku, or the board size if
// that is smaller.
func defaultWinLength(size int) int { return min(size, 5) }
