package search

import (
	"math/bits"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

// Play plays a legal move.
func (p *Position) Play(c engine.Cell) { p.play(p.cellAt(c.Row, c.Col)) }

// play puts a stone of the side to move on an empty cell.
func (p *Position) play(c cell) {
	p.history = append(p.history, undoRecord{c, p.counts})
	p.savedSets = append(p.savedSets, p.sets...)
	count := len(p.savedCells)
	p.savedCells = slices.Grow(p.savedCells, len(p.neighbors))[:count+len(p.neighbors)]
	saved := p.savedCells[count:]

	at := &p.cells[c]
	at.stones[p.turn], at.stones[p.turn.other()] = own, blocked
	at.vacancy = 0
	p.vacant.toggle(c)
	if p.reach <= maxTableReach {
		for changed := p.lookUpNeighbors(c, saved); changed != 0; changed &= changed - 1 {
			i := bits.TrailingZeros64(changed)
			p.tally(c+p.neighbors[i].offset, saved[i].threats)
		}
	} else {
		p.scanNeighbors(c, saved)
	}
	p.hash ^= zobristKey(c, p.turn)
	p.turn = p.turn.other()
	p.evaluator.played(c, saved)
}

// lookUpNeighbors updates the neighbors of a new stone, and saves their previous prospects. Bit i of the result is set
// if the threats of neighbor i have changed.
//
// The search spends much of its time in this loop. It treats all neighbors alike, because a branch on which of them
// change would be unpredictable.
func (p *Position) lookUpNeighbors(placed cell, saved []prospects) (changed uint64) {
	neighbors, cells, tables := p.neighborsOf[p.turn&1][:len(saved)], p.cells, p.tables
	for i := len(neighbors) - 1; i >= 0; i-- {
		n := &neighbors[i]
		near := &cells[placed+n.offset]
		key := near.keys[n.direction%directions] + n.keyChange
		near.keys[n.direction%directions] = key
		made := shapePair(tables.patterns[0][uint16(key)]) | shapePair(tables.patterns[1][key>>16])<<16
		shapes := (near.shapes&n.otherDirections | made*n.placeValue) & near.vacancy
		threats := tables.threatsOf(shapes)
		saved[i] = near.prospects
		changed = changed<<1 | uint64(oneIf(threats != near.threats))
		near.prospects = prospects{shapes, threats}
	}
	return changed
}

// scanNeighbors is the counterpart of lookUpNeighbors for lines that are too long for a lookup table. It also tallies
// the neighbors.
func (p *Position) scanNeighbors(placed cell, saved []prospects) {
	for i, n := range p.neighbors {
		c := placed + n.offset
		near := &p.cells[c]
		saved[i] = near.prospects
		var shapes shapePair
		if near.vacancy != 0 {
			shapes = near.shapes&n.otherDirections | p.patternsAt(c, n.direction)*n.placeValue
		}
		p.setShapes(c, shapes)
	}
}

// setShapes sets the shapes of a cell, and everything that depends on them.
func (p *Position) setShapes(c cell, shapes shapePair) {
	at := &p.cells[c]
	before := at.threats
	at.prospects = prospects{shapes, p.tables.threatsOf(shapes)}
	if at.threats != before {
		p.tally(c, before)
	}
}

// tally updates the counts and the cell sets for a cell whose threats have changed.
func (p *Position) tally(c cell, before threatPair) {
	after := p.cells[c].threats
	p.candidates.toggleIf(c, before == 0 || after == 0)
	if (before|after)&^pairOf(minor, minor) == 0 {
		return
	}
	for s := range side(2) {
		p.counts[s][before.of(s)%threats] -= int16(oneIf(before.of(s) > minor))
		p.counts[s][after.of(s)%threats] += int16(oneIf(after.of(s) > minor))
		p.fours[s].toggleIf(c, (before.of(s) >= makesFour) != (after.of(s) >= makesFour))
	}
}

// undo reverts the most recent call to play.
func (p *Position) undo() {
	last := &p.history[len(p.history)-1]
	placed := last.cell
	p.counts, p.history = last.counts, p.history[:len(p.history)-1]
	p.turn = p.turn.other()
	p.hash ^= zobristKey(placed, p.turn)

	count := len(p.savedSets) - len(p.sets)
	copy(p.sets, p.savedSets[count:])
	p.savedSets = p.savedSets[:count]

	count = len(p.savedCells) - len(p.neighbors)
	saved := p.savedCells[count:]
	p.savedCells = p.savedCells[:count]
	neighbors, cells := p.neighborsOf[p.turn&1][:len(saved)], p.cells
	for i := range neighbors {
		n := &neighbors[i]
		near := &cells[placed+n.offset]
		near.keys[n.direction%directions] -= n.keyChange
		near.prospects = saved[i]
	}
	cells[placed].stones, cells[placed].vacancy = [2]stone{}, ^shapePair(0)
	p.evaluator.undone()
}
