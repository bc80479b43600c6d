package book

import "github.com/tictactoe/tictactoe/engine"

// A square is the part of a board that contains all the marks of an opening. Its side is at most PatternSize.
type square struct {
	// margin is the number of rows above the square, and of columns to its left.
	side, margin int
}

func centered(side, boardSize int) square { return square{side: side, margin: (boardSize - side) / 2} }

// cell returns the board cell that has the given row-major index in the square.
func (s square) cell(index int) engine.Cell {
	return engine.Cell{Row: s.margin + index/s.side, Col: s.margin + index%s.side}
}

// A key identifies a position. It holds a bit set of each side's cells in the square.
type key [2]uint64

// key returns a value that is equal for two openings if they differ only in the order of their moves or by a symmetry
// of the square. It returns the zero key for an opening that does not fit in the square.
func (s square) key(opening []engine.Cell) (least key) {
	for symmetry := range Symmetries {
		var k key
		for i, c := range opening {
			c = transform(engine.Cell{Row: c.Row - s.margin, Col: c.Col - s.margin}, symmetry, s.side)
			if min(c.Row, c.Col) < 0 || max(c.Row, c.Col) >= s.side {
				return key{}
			}
			k[i%2] |= 1 << (c.Row*s.side + c.Col)
		}
		if symmetry == 0 || k[0] < least[0] || k[0] == least[0] && k[1] < least[1] {
			least = k
		}
	}
	return least
}

func (s square) keys(openings [][]engine.Cell) map[key]bool {
	keys := make(map[key]bool, len(openings))
	for _, opening := range openings {
		keys[s.key(opening)] = true
	}
	return keys
}

// positions returns the approximate number of distinct keys for openings with the given number of moves.
func (s square) positions(moves int) int64 {
	arrangements := int64(1)
	for i := range moves { // The divisor removes the different orders of one side's moves.
		arrangements = arrangements * int64(s.side*s.side-i) / int64(i/2+1)
	}
	return arrangements / Symmetries
}
