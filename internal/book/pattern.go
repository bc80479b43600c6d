package book

import "github.com/tictactoe/tictactoe/engine"

// Side is that of the square in which all the marks of an opening lie.
const Side = 7

// Symmetries is how many ways there are to turn and mirror a square.
const Symmetries = 8

// A Pattern is an opening whose cells count from the corner of its square.
type Pattern []engine.Cell

// Turned returns the pattern under one of the symmetries, which count from zero.
func (p Pattern) Turned(symmetry int) (turned Pattern) {
	for _, c := range p {
		for range symmetry / 2 {
			c = engine.Cell{Row: c.Col, Col: Side - 1 - c.Row}
		}
		if symmetry%2 == 1 {
			c.Col = Side - 1 - c.Col
		}
		turned = append(turned, c)
	}
	return turned
}

// On returns the cells of the pattern when its square lies in the middle of a board.
func (p Pattern) On(size int) (cells []engine.Cell) {
	margin := (size - Side) / 2
	for _, c := range p {
		cells = append(cells, engine.Cell{Row: margin + c.Row, Col: margin + c.Col})
	}
	return cells
}
