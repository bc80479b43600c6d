package engine

import "slices"

// Arrange returns a game that goes on from a position whose order of play is not known. The
// sides take the cells in turn, and only the position that they end in is judged: outside
// freestyle, another order could end the game early or pass through a forbidden move.
//
// Its error wraps ErrBadRules, ErrOffBoard or ErrOccupied, or ErrGameOver if play cannot go on.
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
