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

// A Game is a board and the moves played on it. The zero value is a game of
// classic tic-tac-toe, ready to play.
//
// Play is the only method that modifies a game, and it must not be called concurrently with any
// other method. Copy a game with [Game.Clone], not by assignment.
type Game struct {
	rules   Rules
	board   board
	played  []point
	status  Status
	winning line
}

// New returns a game with an empty board. If the rules are invalid, the error wraps [ErrBadRules].
func New(r Rules) (*Game, error) {
	if err := r.withDefaults().validate(); err != nil {
		return nil, err
	}
	return &Game{rules: r}, nil
}

// Check returns the error that [Game.Play] would return, without making the move. If several
// errors apply, it returns the first in this order: [ErrNoSuchMark], [ErrOffBoard], [ErrGameOver],
// [ErrOutOfTurn], [ErrOccupied], [ErrForbidden].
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

// Play places m on c. If the move is illegal, Play returns the error from [Game.Check] and
// leaves the game unchanged.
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

// Status returns the result of the game, or InProgress if the game is not over.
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

// At returns the mark on c, or None if c is empty or off the board.
func (g *Game) At(c Cell) Mark {
	if !g.Rules().contains(c) {
		return None
	}
	return g.board[pointOf(c)].mark
}

// MoveCount returns the number of moves played.
func (g *Game) MoveCount() int { return len(g.played) }

// Moves returns the moves played so far, in order. The caller may modify the slice.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.played))
	for i, p := range g.played {
		moves[i] = Move{g.mover(i), p.cell()}
	}
	return moves
}

// WinningLine returns all the cells of the winning line, starting from its top end, or from its
// left end if it is horizontal. If the last move completed several lines, it returns the longest.
// It returns nil if no side has won. The caller may modify the slice.
func (g *Game) WinningLine() []Cell {
	var cells []Cell
	for i := range g.winning.length {
		cells = append(cells, g.winning.start.plus(g.winning.step, i))
	}
	return cells
}

// Clone returns an independent copy of g.
func (g *Game) Clone() *Game {
	c := *g
	c.board = maps.Clone(g.board)
	c.played = slices.Clone(g.played)
	return &c
}
