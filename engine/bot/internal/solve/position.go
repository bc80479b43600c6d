package solve

import (
	"math/bits"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

// cells has a bit for each of some cells that were empty at first.
type cells uint64

func (c cells) count() int { return bits.OnesCount64(uint64(c)) }

// A way is one way for a side to win.
type way struct {
	// needs is the cells that it lacks, and spoilers those on which the side would make it too long.
	needs, spoilers cells
}

// A position is the ways that are still open. Index 0 is always the side to move.
type position struct {
	ways  [2][]way
	taken [2]cells
	empty cells
}

// setUp returns a game's position, and the cell that each bit stands for. It returns no cells if there would be too many.
func setUp(g *engine.Game, maxCells int) (p position, names []engine.Cell) {
	rules := g.Rules()
	if rules.Variant == engine.Renju {
		return p, nil
	}
	bitOf := func(c engine.Cell) cells {
		if !slices.Contains(names, c) {
			names = append(names, c)
		}
		return 1 << slices.Index(names, c)
	}
	isEmpty := func(c engine.Cell) bool {
		return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < rules.Size && g.At(c) == engine.None
	}
	for i := range rules.Size * rules.Size {
		start := engine.Cell{Row: i / rules.Size, Col: i % rules.Size}
		if isEmpty(start) && (rules.Variant == engine.Exact || names == nil) { // A game that nobody can win still needs a move.
			bitOf(start)
		}
		for _, step := range []engine.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
			at := func(n int) engine.Cell { return engine.Cell{Row: start.Row + n*step.Row, Col: start.Col + n*step.Col} }
			for side, mark := range []engine.Mark{g.Turn(), g.Turn().Opponent()} {
				ends := []engine.Cell{at(-1), at(rules.WinLength)}
				open := rules.Variant == engine.Freestyle || g.At(ends[0]) != mark && g.At(ends[1]) != mark
				for n := rules.WinLength - 1; n >= 0 && open; n-- {
					open = isEmpty(at(n)) || g.At(at(n)) == mark
				}
				if !open {
					continue
				}
				var w way
				for n := -1; n <= rules.WinLength; n++ {
					if isEnd := n < 0 || n == rules.WinLength; !isEnd && isEmpty(at(n)) {
						w.needs |= bitOf(at(n))
					} else if rules.Variant == engine.Exact && isEmpty(at(n)) {
						w.spoilers |= bitOf(at(n))
					}
				}
				p.ways[side] = append(p.ways[side], w)
			}
		}
		if len(names) > maxCells {
			return p, nil
		}
	}
	p.empty = 1<<len(names) - 1
	return p, names
}

// follow makes p the position after a move in another.
func (p *position) follow(before *position, move cells) {
	mover, other := p.ways[1][:0], p.ways[0][:0]
	for _, w := range before.ways[0] {
		if w.spoilers&move == 0 {
			mover = append(mover, way{w.needs &^ move, w.spoilers})
		}
	}
	for _, w := range before.ways[1] {
		if w.needs&move == 0 {
			other = append(other, w)
		}
	}
	*p = position{[2][]way{other, mover}, [2]cells{before.taken[1], before.taken[0] | move}, before.empty &^ move}
}

func (p *position) hash() uint64 {
	const oddFirst, oddSecond = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93 // Multiplying by these mixes the bits.
	high, low := bits.Mul64(uint64(p.taken[0])*oddFirst+uint64(p.taken[1]), oddSecond)
	return high ^ low
}

// wins returns the cells on which a side wins at once.
func (p *position) wins(side int) (found cells) {
	for _, w := range p.ways[side] {
		if w.needs&(w.needs-1) == 0 {
			found |= w.needs
		}
	}
	return found
}

// fork returns the three cells of two ways that one move would bring within a stone of winning, or none.
func (p *position) fork(side int) cells {
	var seen cells
	for i, w := range p.ways[side] {
		if w.needs.count() != 2 {
			continue
		}
		if w.needs&seen != 0 {
			for _, earlier := range p.ways[side][:i] {
				if earlier.needs.count() == 2 && (earlier.needs|w.needs).count() == 3 {
					return earlier.needs | w.needs
				}
			}
		}
		seen |= w.needs
	}
	return 0
}

// worthTrying returns the cells that some way needs. Against a fork it returns only
// those that break it, or that threaten to win first.
func (p *position) worthTrying() (moves cells) {
	if moves = p.fork(1); moves != 0 {
		for _, w := range p.ways[0] {
			if w.needs.count() == 2 {
				moves |= w.needs
			}
		}
		return moves
	}
	for _, ways := range p.ways {
		for _, w := range ways {
			moves |= w.needs
		}
	}
	return moves
}

// certain is the weight of a way that lacks nothing. Each cell that it lacks halves that.
const certain = 1 << 32

func (w way) weight() uint64 { return certain >> min(w.needs.count(), 32) }

// likeliestFirst appends the bits of some moves, by the weight of the ways that need each.
func (p *position) likeliestFirst(moves cells, order []uint8) []uint8 {
	var weights [64]uint64
	for _, ways := range p.ways {
		for _, w := range ways {
			for c := w.needs & moves; c != 0; c &= c - 1 {
				weights[bits.TrailingZeros64(uint64(c))] += w.weight()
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

// bounds bounds a position by the Erdős–Selfridge theorem: a side can be stopped if
// the weight of its ways is below a half on its own turn, or below one on the other's.
func (p *position) bounds() entry {
	e := entry{taken: p.taken, lower: Loss, upper: Win, known: true}
	if potential(p.ways[0]) < certain/2 {
		e.upper = Draw
	}
	if potential(p.ways[1]) < certain {
		e.lower = Draw
	}
	return e
}

// potential sums the weights of some ways. It leaves out one with two cells that no other
// way needs, since a move on either is answered on the other, and then any that this makes so.
func potential(ways []way) (sum uint64) {
	var paired cells
	for {
		var once, twice cells
		sum = 0
		for _, w := range ways {
			if w.needs&paired == 0 {
				twice |= once & w.needs
				once |= w.needs
				sum += w.weight()
			}
		}
		before := paired
		for _, w := range ways {
			if w.needs&before == 0 && (w.needs&^twice).count() >= 2 {
				paired |= w.needs &^ twice
			}
		}
		if paired == before {
			return sum
		}
	}
}
