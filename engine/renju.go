package engine

import (
	"fmt"

	"github.com/tictactoe/tictactoe/internal/renju"
)

var fouls = [...]string{
	renju.Overline:    "a line of six or more",
	renju.DoubleFour:  "two fours",
	renju.DoubleThree: "two open threes",
}

// renjuBoard adapts a game's board to the renju.Board interface.
type renjuBoard struct {
	rules Rules
	board board
}

func (b *renjuBoard) At(row, col int) renju.Stone {
	c := Cell{row, col}
	switch mark := b.board[pointOf(c)].mark; {
	case !b.rules.contains(c):
		return renju.Blocked
	case mark == None:
		return renju.Empty
	case mark == b.rules.First:
		return renju.Black
	default:
		return renju.Blocked
	}
}

// restricted reports whether renju's forbidden-move rules apply to the side to move.
func (g *Game) restricted() bool { return g.rules.Variant == Renju && g.Turn() == g.Rules().First }

// foul returns the rule that forbids the side to move from playing on the empty cell c, or renju.NoFoul.
func (g *Game) foul(c Cell) renju.Foul {
	if !g.restricted() {
		return renju.NoFoul
	}
	return renju.Judge(&renjuBoard{g.Rules(), g.board}, c.Row, c.Col)
}

func (g *Game) checkFoul(c Cell) error {
	if foul := g.foul(c); foul != renju.NoFoul {
		return fmt.Errorf("%v is %w to %v: it would make %s", c, ErrForbidden, g.Turn(), fouls[foul])
	}
	return nil
}

// ForbiddenCells returns the empty cells on which the side to move is not allowed to play, in
// row-major order. Cells are forbidden only in renju, and only for the side that moves first.
func (g *Game) ForbiddenCells() []Cell {
	if !g.restricted() {
		return nil
	}
	cells := make([]Cell, len(g.played))
	for i, p := range g.played {
		cells[i] = p.cell()
	}
	return renju.Forbidden(g.Rules().Size, cells)
}

// hasMove reports whether the side to move has a legal move.
func (g *Game) hasMove() bool {
	size := g.Rules().Size
	if !g.restricted() {
		return len(g.played) < size*size
	}
	for i := range size * size {
		if c := (Cell{i / size, i % size}); g.At(c) == None && g.foul(c) == renju.NoFoul {
			return true
		}
	}
	return false
}
