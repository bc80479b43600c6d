package engine

import (
	"fmt"
	"maps"
	"slices"
)

// A Move is a mark placed on a cell.
type Move struct {
	Mark Mark
	Cell Cell
}

// A Game is a board and the moves that filled it. The zero value is a game of
// classic tic-tac-toe, ready to play.
//
// Only Play changes a game, and it must not run at the same time as any other
// method. Copy a game with Clone, not by assignment.
type Game struct {
	rules   Rules
	board   board
	played  []point
	status  Status
	winning line
}

// New returns a game with an empty board, or an error that wraps ErrBadRules.
func New(r Rules) (*Game, error) {
	if err := r.withDefaults().validate(); err != nil {
		return nil, err
	}
	return &Game{rules: r}, nil
}

// Check returns the error that Play would, without playing. Where several
// apply it is the first of ErrNoSuchMark, ErrOffBoard, ErrGameOver,
// ErrOutOfTurn, ErrOccupied and ErrForbidden.
func (g *Game) Check(m Mark, c Cell) error {
	rules := g.Rules()
	switch {
	case m != X && m != O:
		return fmt.Errorf("%w: only X and O can move", ErrNoSuchMark)
	case !rules.contains(c):
		return fmt.Errorf("%v is %w, which runs from a1 to %v", c, ErrOffBoard, Cell{rules.Size - 1, rules.Size - 1})
	case g.status != InProgress:
		return fmt.Errorf("%w: %v", ErrGameOver, g.status)
	case m != g.Turn():
		return fmt.Errorf("%w: it is %v's turn", ErrOutOfTurn, g.Turn())
	case g.At(c) != None:
		return fmt.Errorf("%v is %w by %v", c, ErrOccupied, g.At(c))
	}
	return g.checkFoul(c)
}

// Play places m on c. A move that Check refuses changes nothing.
func (g *Game) Play(m Mark, c Cell) error {
	if err := g.Check(m, c); err != nil {
		return err
	}
	rules := g.Rules()
	for _, l := range g.place(m, c) {
		if l.length > g.winning.length && rules.wins(m, l.length) {
			g.winning = l
		}
	}
	if g.winning.length > 0 {
		g.status = XWon
		if m == O {
			g.status = OWon
		}
	} else if !g.hasMove() {
		g.status = Draw
	}
	return nil
}

// place puts m on the empty cell c, and returns the line through it in each direction.
func (g *Game) place(m Mark, c Cell) [len(directions)]line {
	if g.board == nil {
		g.board = board{}
	}
	g.played = append(g.played, pointOf(c))
	return g.board.place(m, c)
}

// Rules returns the game's rules with the defaults filled in.
func (g *Game) Rules() Rules { return g.rules.withDefaults() }

// Status returns where the game stands.
func (g *Game) Status() Status { return g.status }

// Turn returns the side to move, or None once the game is over.
func (g *Game) Turn() Mark {
	if g.status != InProgress {
		return None
	}
	return g.mover(len(g.played))
}

// mover returns the side that makes move i, counted from 0.
func (g *Game) mover(i int) Mark {
	first := g.Rules().First
	if i%2 == 0 {
		return first
	}
	return first.Opponent()
}

// At returns the mark on c: None if it is empty or off the board.
func (g *Game) At(c Cell) Mark {
	if !g.Rules().contains(c) {
		return None
	}
	return g.board[pointOf(c)].mark
}

// MoveCount returns how many cells hold a mark.
func (g *Game) MoveCount() int { return len(g.played) }

// Moves returns the moves so far, in order, in a slice of the caller's own.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.played))
	for i, p := range g.played {
		moves[i] = Move{g.mover(i), p.cell()}
	}
	return moves
}

// WinningLine returns the whole line that won, from its top or left end, in a
// slice of the caller's own. Where one move made several it is the longest. It
// is nil unless the game was won.
func (g *Game) WinningLine() []Cell {
	var cells []Cell
	for i := range g.winning.length {
		cells = append(cells, g.winning.start.plus(g.winning.step, i))
	}
	return cells
}

// Clone returns a copy that can be played on without changing g.
func (g *Game) Clone() *Game {
	c := *g
	c.board = maps.Clone(g.board)
	c.played = slices.Clone(g.played)
	return &c
}
