package engine

// directions holds one step along a row, a column and each diagonal.
var directions = [...]Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// A point is a Cell packed into four bytes. Every cell of the largest board maps to a distinct
// point. So does each cell just outside the board, where no stone is ever placed.
type point struct{ row, col uint16 }

func pointOf(c Cell) point { return point{uint16(c.Row), uint16(c.Col)} }

func (p point) cell() Cell { return Cell{int(p.row), int(p.col)} }

// A stone is a mark on the board.
type stone struct {
	mark Mark
	// lengths holds the length of the stone's unbroken line in each direction.
	// It is kept up to date only at the two ends of a line, because only the ends can be
	// adjacent to a new stone. This is why a move takes constant time.
	lengths [len(directions)]uint16
}

// A board is a sparse map of the stones played. Empty cells have no entry.
type board map[point]stone

// A line is an unbroken run of one mark.
type line struct {
	start, step Cell
	length      int
}

// place puts m on the empty cell c and returns the line through it in each direction.
func (b board) place(m Mark, c Cell) (lines [len(directions)]line) {
	placed := stone{mark: m}
	for d, step := range directions {
		before := b.lineLength(m, c.plus(step, -1), d)
		after := b.lineLength(m, c.plus(step, 1), d)
		l := line{start: c.plus(step, -before), step: step, length: before + 1 + after}
		placed.lengths[d] = uint16(l.length)
		if before > 0 {
			b.setLineLength(l.start, d, l.length)
		}
		if after > 0 {
			b.setLineLength(c.plus(step, after), d, l.length)
		}
		lines[d] = l
	}
	b[pointOf(c)] = placed
	return lines
}

// lineLength returns the length of m's line in direction d that ends at c, or 0 if c does not hold m.
func (b board) lineLength(m Mark, c Cell, d int) int {
	if s := b[pointOf(c)]; s.mark == m {
		return int(s.lengths[d])
	}
	return 0
}

func (b board) setLineLength(c Cell, d, length int) {
	s := b[pointOf(c)]
	s.lengths[d] = uint16(length)
	b[pointOf(c)] = s
}
