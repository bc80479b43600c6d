package book

import "github.com/tictactoe/tictactoe/engine"

// PatternSize is the side length of the square that contains all the marks of an opening.
const PatternSize = 7

// Symmetries is the number of rotations and reflections of a square.
const Symmetries = 8

// A Pattern is an opening whose cells are relative to the top left corner of its square.
type Pattern []engine.Cell

// Transformed returns the pattern rotated and reflected by the given symmetry, from 0 to Symmetries-1.
func (p Pattern) Transformed(symmetry int) (transformed Pattern) {
	for _, c := range p {
		transformed = append(transformed, transform(c, symmetry, PatternSize))
	}
	return transformed
}

// transform rotates and reflects a cell of a square with the given side length.
func transform(c engine.Cell, symmetry, side int) engine.Cell {
	for range symmetry / 2 {
		c = engine.Cell{Row: c.Col, Col: side - 1 - c.Row}
	}
	if symmetry%2 == 1 {
		c.Col = side - 1 - c.Col
	}
	return c
}

// On returns the cells of the pattern when its square is centered on a board of the given size.
func (p Pattern) On(size int) (cells []engine.Cell) {
	margin := (size - PatternSize) / 2
	for _, c := range p {
		cells = append(cells, engine.Cell{Row: margin + c.Row, Col: margin + c.Col})
	}
	return cells
}
