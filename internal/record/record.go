// Package record reads and writes game files.
package record

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// A Game is what a record holds. Whatever its format has no room for is zero.
type Game struct {
	ID      string
	Started time.Time
	// Tournament, unless empty, is the id of the one that made the game, and Round counts from 1.
	Tournament string
	Round      int
	Rules      match.Rules
	X, O       match.Player
	// Moves are X's first, and the first Opening of them were made by neither player.
	Moves   []Move
	Opening int
	// Result may have an outcome and no reason.
	Result match.Result
	// Illegal is a move after the last, which the board refused.
	Illegal *engine.Cell
	// Note tells a reader of anything odd about the file. It is never written.
	Note string
}

// A Move is a cell, and how long its player took.
type Move struct {
	Cell engine.Cell
	Took time.Duration
}

// Of returns the record of a match in which both seats are taken.
func Of(s *match.Snapshot) Game {
	g := Game{
		ID: string(s.ID), Started: s.Created, Tournament: string(s.Setup.Tournament), Rules: s.Setup.Rules, X: *s.Seats.X, O: *s.Seats.O,
		Moves: make([]Move, s.MoveCount), Opening: len(s.Setup.Opening), Result: s.Result,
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

// Replay returns the match after the game's last move, with no ending that was not a
// move. Every move is dated now, so the side to move has all that was left of its time.
func (g Game) Replay(now time.Time) (*match.Match, error) {
	setup := match.Setup{Rules: g.Rules, Seats: match.Seats{X: &g.X, O: &g.O}, Opening: g.Cells(g.Opening), Tournament: match.ID(g.Tournament)}
	log := []match.Event{match.Create(setup, now)}
	for i := g.Opening; i < len(g.Moves); i++ {
		log = append(log, match.Event{Kind: match.Moved, Time: log[0].Time, Mark: match.Mover(i), Cell: g.Moves[i].Cell, Charged: g.Moves[i].Took})
	}
	return match.Replay(match.ID(g.ID), log...)
}

// Until returns the game as it was after n moves.
func (g Game) Until(n int) Game {
	g.Moves = g.Moves[:n:n]
	g.Opening = min(g.Opening, n)
	g.Result = match.Result{}
	g.Illegal = nil
	g.Note = ""
	return g
}

// AsOpening returns a new game by the same rules, which has the first n moves for its opening.
func (g Game) AsOpening(n int) Game {
	g.Rules.FairOpening = false
	return Opened(g.Rules, g.Cells(n))
}

// Opened returns a new game that has no players, and no moves but those of an opening.
func Opened(rules match.Rules, opening []engine.Cell) Game {
	g := Game{Rules: rules, Opening: len(opening)}
	for _, cell := range opening {
		g.Moves = append(g.Moves, Move{Cell: cell})
	}
	return g
}

// outcomes and reasons are the words for results, in the formats that are ours to define.
var (
	outcomes = map[match.Outcome]string{match.XWon: "X", match.OWon: "O", match.Drawn: "DRAW", match.Cancelled: "CANCELLED"}
	reasons  = map[match.Reason]string{
		match.Line: "LINE", match.BoardFull: "BOARD_FULL", match.Resignation: "RESIGNATION",
		match.Timeout: "TIMEOUT", match.Agreement: "AGREEMENT", match.IllegalMove: "ILLEGAL_MOVE",
		match.Withdrawal: "WITHDRAWAL", match.CalledOff: "CALLED_OFF", match.ProgramFailed: "PROGRAM_FAILED",
	}
)

// keyOf looks a word up in one of those tables.
func keyOf[K comparable](words map[K]string, word string) (key K, found bool) {
	for k, w := range words {
		if w == word {
			return k, true
		}
	}
	return key, false
}

// Board describes the rules of a board: "15x15, 5 in a row", "15x15, exactly 5 in a row" or "15x15, renju".
func Board(r engine.Rules) string {
	switch r.Variant {
	case engine.Exact:
		return fmt.Sprintf("%dx%[1]d, exactly %d in a row", r.Size, r.WinLength)
	case engine.Renju:
		return fmt.Sprintf("%dx%[1]d, renju", r.Size)
	default:
		return fmt.Sprintf("%dx%[1]d, %d in a row", r.Size, r.WinLength)
	}
}

// variants names each one in a file.
var variants = map[engine.Variant]string{engine.Freestyle: "freestyle", engine.Exact: "exact", engine.Renju: "renju"}

// usualWinLength is that of a record which states none: gomoku's, where the board has room for it.
func usualWinLength(size int) int { return min(size, 5) }

// seconds and milliseconds write a time as a plain decimal number.
func seconds(d time.Duration) string { return decimal(float64(d) / float64(time.Second)) }

func milliseconds(d time.Duration) string { return decimal(float64(d) / float64(time.Millisecond)) }

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// duration returns so many of a unit, if a game could hold such a time.
func duration(n float64, unit time.Duration) (time.Duration, error) {
	d := math.Round(n * float64(unit))
	if d >= 0 && d <= float64(match.MaxTime) {
		return time.Duration(d), nil
	}
	return 0, fmt.Errorf("a time must be between 0 and 30 days, not %g seconds", d/float64(time.Second))
}
