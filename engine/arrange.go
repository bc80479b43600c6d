package engine

import "slices"

// Arrange returns a game that continues from a position whose move order is not known. The cells
// are assigned to the two sides alternately, starting with the side that moves first. Only the
// final position is checked, because in variants other than Freestyle the given order could end
// the game early or include a forbidden move.
//
// The error wraps [ErrBadRules], [ErrOffBoard] or [ErrOccupied]. It is [ErrGameOver] if the position
// has a winning line or no legal move.
func Arrange(r Rules, cells []Cell) (*Game, error) {
	g, err := New(r)
	if err != nil {
		return nil, err
	}
	for _, c := range cells {
		if !g.Rules().contains(c) || g.At(c) != None {
			return nil, g.Check(g.Turn(), c)
		}
		g.place(g.Turn(), c)
	}
	if slices.ContainsFunc(cells, g.beginsWinningLine) || !g.hasMove() {
		return nil, ErrGameOver
	}
	return g, nil
}

func (g *Game) beginsWinningLine(c Cell) bool {
	m := g.At(c)
	for d, step := range directions {
		if g.At(c.plus(step, -1)) != m && g.Rules().wins(m, g.board.lineLength(m, c, d)) {
			return true
		}
	}
	return false
}
