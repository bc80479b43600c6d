package solve

import (
	"math/bits"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

// A cellSet is a bit set of cells that were empty in the root position. Solver.cells maps each bit to its cell.
type cellSet uint64

func (c cellSet) count() int { return bits.OnesCount64(uint64(c)) }

// A winLine is a line of cells that one side could still complete to win.
type winLine struct {
	// needs holds the line's empty cells. In the Exact variant, spoilers holds the empty cells just beyond its
	// ends, where a stone of the same side would make the line too long.
	needs, spoilers cellSet
}

// A position is represented by the winning lines that each side can still complete. Index 0 is always the
// side to move.
type position struct {
	lines [2][]winLine
	taken [2]cellSet
	empty cellSet
}

// setUp returns the position of g and the cell that each bit represents. It returns no cells for renju, or if
// more than maxCells cells can affect the result.
func setUp(g *engine.Game, maxCells int) (p position, cells []engine.Cell) {
	rules := g.Rules()
	if rules.Variant == engine.Renju {
		return p, nil
	}
	bitOf := func(c engine.Cell) cellSet {
		if !slices.Contains(cells, c) {
			cells = append(cells, c)
		}
		return 1 << slices.Index(cells, c)
	}
	isEmpty := func(c engine.Cell) bool {
		return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < rules.Size && g.At(c) == engine.None
	}
	for i := range rules.Size * rules.Size {
		start := engine.Cell{Row: i / rules.Size, Col: i % rules.Size}
		// In the Exact variant every empty cell matters. Otherwise include at least one, because the side to move
		// needs a move even if neither side can win.
		if isEmpty(start) && (rules.Variant == engine.Exact || cells == nil) {
			bitOf(start)
		}
		for _, step := range []engine.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
			at := func(n int) engine.Cell {
				return engine.Cell{Row: start.Row + n*step.Row, Col: start.Col + n*step.Col}
			}
			for side, mark := range []engine.Mark{g.Turn(), g.Turn().Opponent()} {
				ends := []engine.Cell{at(-1), at(rules.WinLength)}
				open := rules.Variant == engine.Freestyle || g.At(ends[0]) != mark && g.At(ends[1]) != mark
				for n := rules.WinLength - 1; n >= 0 && open; n-- {
					open = isEmpty(at(n)) || g.At(at(n)) == mark
				}
				if !open {
					continue
				}
				var l winLine
				for n := -1; n <= rules.WinLength; n++ {
					if isEnd := n < 0 || n == rules.WinLength; !isEnd && isEmpty(at(n)) {
						l.needs |= bitOf(at(n))
					} else if rules.Variant == engine.Exact && isEmpty(at(n)) {
						l.spoilers |= bitOf(at(n))
					}
				}
				p.lines[side] = append(p.lines[side], l)
			}
		}
		if len(cells) > maxCells {
			return p, nil
		}
	}
	p.empty = 1<<len(cells) - 1
	return p, cells
}

// setAfterMove sets p to the position that results from playing move in before. It reuses p's slices.
func (p *position) setAfterMove(before *position, move cellSet) {
	mover, other := p.lines[1][:0], p.lines[0][:0]
	for _, l := range before.lines[0] {
		if l.spoilers&move == 0 {
			mover = append(mover, winLine{l.needs &^ move, l.spoilers})
		}
	}
	for _, l := range before.lines[1] {
		if l.needs&move == 0 {
			other = append(other, l)
		}
	}
	*p = position{[2][]winLine{other, mover}, [2]cellSet{before.taken[1], before.taken[0] | move}, before.empty &^ move}
}

func (p *position) hash() uint64 {
	const oddFirst, oddSecond = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93 // Multiplying by these mixes the bits.
	high, low := bits.Mul64(uint64(p.taken[0])*oddFirst+uint64(p.taken[1]), oddSecond)
	return high ^ low
}

// winningCells returns the cells on which side wins immediately.
func (p *position) winningCells(side int) (found cellSet) {
	for _, l := range p.lines[side] {
		if l.needs&(l.needs-1) == 0 {
			found |= l.needs
		}
	}
	return found
}

// fork looks for a move by side that would leave two lines each one stone short of winning. It returns the
// three empty cells of those two lines, or 0 if there is no such move.
func (p *position) fork(side int) cellSet {
	var seen cellSet
	for i, l := range p.lines[side] {
		if l.needs.count() != 2 {
			continue
		}
		if l.needs&seen != 0 {
			for _, earlier := range p.lines[side][:i] {
				if earlier.needs.count() == 2 && (earlier.needs|l.needs).count() == 3 {
					return earlier.needs | l.needs
				}
			}
		}
		seen |= l.needs
	}
	return 0
}

// candidateMoves returns the cells that belong to a winning line of either side. If the opponent threatens a
// fork, it returns only the moves that prevent the fork or that threaten an immediate win.
func (p *position) candidateMoves() (moves cellSet) {
	if moves = p.fork(1); moves != 0 {
		for _, l := range p.lines[0] {
			if l.needs.count() == 2 {
				moves |= l.needs
			}
		}
		return moves
	}
	for _, lines := range p.lines {
		for _, l := range lines {
			moves |= l.needs
		}
	}
	return moves
}

// fullWeight represents 1 in fixed point, and is the weight of a complete line. Each empty cell halves the weight.
const fullWeight = 1 << 32

func (l winLine) weight() uint64 { return fullWeight >> min(l.needs.count(), 32) }

// orderMoves appends the bit indexes of moves to order, sorted by descending total weight of the lines that
// contain each move.
func (p *position) orderMoves(moves cellSet, order []uint8) []uint8 {
	var weights [64]uint64
	for _, lines := range p.lines {
		for _, l := range lines {
			for c := l.needs & moves; c != 0; c &= c - 1 {
				weights[bits.TrailingZeros64(uint64(c))] += l.weight()
			}
		}
	}
	for ; moves != 0; moves &= moves - 1 {
		bit := uint8(bits.TrailingZeros64(uint64(moves)))
		at := len(order)
		order = append(order, bit)
		for ; at > 0 && weights[order[at-1]] < weights[bit]; at-- {
			order[at] = order[at-1]
		}
		order[at] = bit
	}
	return order
}

// bounds returns bounds on the value of the position, using the Erdős–Selfridge theorem. A side's potential is the
// total weight of its lines. The side can be prevented from winning if its potential is below 1/2 when it is to
// move, or below 1 when its opponent is to move.
func (p *position) bounds() entry {
	e := entry{taken: p.taken, lower: Loss, upper: Win, known: true}
	if potential(p.lines[0]) < fullWeight/2 {
		e.upper = Draw
	}
	if potential(p.lines[1]) < fullWeight {
		e.lower = Draw
	}
	return e
}

// potential returns the total weight of the lines, excluding those that a pairing strategy blocks. A line is
// blocked if it has two empty cells that no other line needs, because the opponent can answer a move on either
// cell by taking the other. Excluding a line can give other lines such a pair, so this repeats until none is left.
func potential(lines []winLine) (sum uint64) {
	var paired cellSet
	for {
		var once, twice cellSet
		sum = 0
		for _, l := range lines {
			if l.needs&paired == 0 {
				twice |= once & l.needs
				once |= l.needs
				sum += l.weight()
			}
		}
		before := paired
		for _, l := range lines {
			if l.needs&before == 0 && (l.needs&^twice).count() >= 2 {
				paired |= l.needs &^ twice
			}
		}
		if paired == before {
			return sum
		}
	}
}
