package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/engine/internal/renju"
)

// A Variant says which lines win. Each direction is judged alone, so a line that wins
// does so beside a longer one that would not.
type Variant uint8

// These are the variants.
const (
	// Freestyle is won by WinLength or more in a row.
	Freestyle Variant = iota
	// Exact is won by exactly WinLength. A longer line is allowed, and wins nothing.
	Exact
	// Renju needs a WinLength of 5. The side that opens wins with exactly five, and may not
	// otherwise make a longer line, two fours or two threes. The other wins with five or more.
	Renju
)

// String returns "freestyle", "exact" or "renju".
func (v Variant) String() string {
	switch v {
	case Freestyle:
		return "freestyle"
	case Exact:
		return "exact"
	case Renju:
		return "renju"
	default:
		return "Variant(" + strconv.Itoa(int(v)) + ")"
	}
}

// wins reports whether a line of some length wins for a side.
func (r Rules) wins(m Mark, length int) bool {
	longerWins := r.Variant == Freestyle || r.Variant == Renju && m != r.First
	return length == r.WinLength || length > r.WinLength && longerWins
}

var fouls = [...]string{renju.Overline: "a line of six or more", renju.DoubleFour: "two fours", renju.DoubleThree: "two open threes"}

// renjuBoard is a game as package renju sees it.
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

// restricted reports whether the side to move may be forbidden some cells.
func (g *Game) restricted() bool { return g.rules.Variant == Renju && g.Turn() == g.Rules().First }

// foul returns what forbids an empty cell to the side to move, if anything does.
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

// ForbiddenCells returns the empty cells that the side to move may not take, row by row.
// There are none but in renju, for the side that opens.
func (g *Game) ForbiddenCells() (forbidden []Cell) {
	if !g.restricted() {
		return nil
	}
	// A foul needs at least two of the side's stones on the cell's lines, within two steps of it.
	neighbours := map[Cell]int{}
	for i := 0; i < len(g.played); i += 2 {
		for _, step := range directions {
			for _, distance := range [...]int{-2, -1, 1, 2} {
				neighbours[g.played[i].cell().plus(step, distance)]++
			}
		}
	}
	for c, n := range neighbours {
		if n >= 2 && g.Rules().contains(c) && g.At(c) == None && g.foul(c) != renju.NoFoul {
			forbidden = append(forbidden, c)
		}
	}
	slices.SortFunc(forbidden, func(a, b Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	return forbidden
}

// hasMove reports whether the side to move may take any cell.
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
