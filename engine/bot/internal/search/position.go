// Package search chooses moves, by any rules. Its position knows at all times what a stone
// on each empty cell would make, so that wins and threats are read rather than looked for.
package search

import (
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/renju"
)

// A cell is a place on the board or in the margin around it, counted row by row.
type cell int32

// noCell lies in the margin.
const noCell cell = 0

// A side is 0 for the side that opened, and 1 for the other.
type side uint8

func (s side) other() side { return s ^ 1 }

// A square is what is known of a cell.
type square struct {
	// keys holds the key of the line in each direction, for both sides: side 1's in the upper half.
	keys    [directions]uint32
	shapes  [2]shape
	threats [2]threat
	// stones is what the cell holds, as each side sees it.
	stones [2]stone
}

// totals sum up the empty cells.
type totals struct {
	sides [2]struct {
		mover, waiter int32
		// cells counts those with each threat.
		cells [threats]int16
	}
}

// A Position is a board for searching on. It takes one call at a time.
type Position struct {
	model      *Model
	size       int
	turn       side
	rules      [2]lineRules
	threatOf   [2]*[shapes]threat
	lineTables [2][]pattern

	// The margin is at least as wide as a line reaches, so no step needs a check of bounds.
	reach, margin, stride int
	steps                 [directions]cell
	cells                 []square
	// neighbours is the cells whose lines a stone changes.
	neighbours []neighbour
	// nearnesses is by the difference between two cells, counted from its middle.
	nearnesses []uint8

	totals  totals
	surplus [2]int32
	// Of the empty cells, these hold all, and for each side those that are not idle and the fours.
	vacant        cellSet
	useful, fours [2]cellSet

	hash    uint64
	history []played
	// changes has the earlier shapes of the cells that each move has changed.
	changes []change
	// line is where a long line is laid out for scanning.
	line []stone
}

type neighbour struct {
	offset    cell
	direction int
	// keyChange is what a stone of each side adds to the neighbour's keys.
	keyChange [2]uint32
}

type played struct {
	cell    cell
	changes int
	totals  totals
}

type change struct {
	cell   cell
	side   side
	shape  shape
	threat threat
}

// NewPosition returns the position of a game, whose board must be 64×64 at most.
func NewPosition(g *engine.Game, model *Model) *Position {
	p := setUp(g.Rules(), g.Moves(), model)
	p.surplus = model.surplus(g.Rules())
	return p
}

func setUp(rules engine.Rules, moves []engine.Move, model *Model) *Position {
	p := &Position{model: model, size: rules.Size}
	p.rules[0] = lineRules{rules.WinLength, rules.Variant != engine.Freestyle, rules.Variant == engine.Renju}
	p.rules[1] = lineRules{rules.WinLength, rules.Variant == engine.Exact, false}
	p.threatOf = [2]*[shapes]threat{&threatTables()[0], &threatTables()[0]}
	if p.rules[0].renju {
		p.threatOf[0] = &threatTables()[1]
	}
	p.reach = max(1, p.rules[0].reach())
	if p.reach <= maxTableReach {
		p.lineTables = [2][]pattern{lineTable(p.rules[0], p.reach), lineTable(p.rules[1], p.reach)}
	}
	p.layOut()
	p.history = make([]played, 0, len(moves)+maxPly)
	for _, m := range moves { // These are never taken back, so the shapes are found once, at the end.
		c := p.cellAt(m.Cell.Row, m.Cell.Col)
		p.cells[c].stones[p.turn], p.cells[c].stones[p.turn.other()] = own, blocked
		p.history = append(p.history, played{cell: c})
		p.turn = p.turn.other()
	}
	for c := range p.cells {
		if p.cells[c].stones[0] == empty {
			p.initCell(cell(c))
		}
	}
	return p
}

// layOut makes an empty board.
func (p *Position) layOut() {
	p.margin = max(p.reach, nearDistance)
	p.stride = p.size + p.margin
	p.steps = [...]cell{1, cell(p.stride), cell(p.stride + 1), cell(p.stride - 1)}
	p.cells = make([]square, (p.size+2*p.margin)*p.stride+p.margin)
	for c := range p.cells {
		if at := p.engineCell(cell(c)); min(at.Row, at.Col) < 0 || at.Row >= p.size {
			p.cells[c].stones = [2]stone{blocked, blocked}
		}
	}
	p.nearnesses = nearnessTable(len(p.cells), p.stride)
	for d, step := range p.steps {
		for distance := -p.reach; distance <= p.reach; distance++ {
			n := neighbour{offset: cell(distance) * step, direction: d}
			if p.lineTables[0] != nil {
				digit := uint32(digitOf(-distance, p.reach))
				n.keyChange = [2]uint32{digit * (uint32(own) | uint32(blocked)<<16), digit * (uint32(blocked) | uint32(own)<<16)}
			}
			if distance != 0 {
				p.neighbours = append(p.neighbours, n)
			}
		}
	}
	p.vacant = newCellSet(len(p.cells))
	for s := range p.fours {
		p.useful[s], p.fours[s] = newCellSet(len(p.cells)), newCellSet(len(p.cells))
	}
	p.changes = make([]change, 0, 2*maxPly*len(p.neighbours))
	p.line = make([]stone, 2*p.reach+1)
}

// initCell finds the shapes of an empty cell from nothing, and counts it.
func (p *Position) initCell(c cell) {
	at := &p.cells[c]
	for _, n := range p.neighbours {
		for s, stone := range p.cells[c-n.offset].stones {
			digit := n.keyChange[0] & 0xffff
			at.keys[n.direction] += digit * uint32(stone) << (16 * s)
		}
	}
	p.vacant.toggle(c)
	for s := range side(2) {
		var found shape
		for d := range directions {
			found = found.with(d, p.patternAt(c, s, d))
		}
		p.setShape(c, s, found)
	}
}

func (p *Position) cellAt(row, col int) cell { return cell((row+p.margin)*p.stride + col + p.margin) }

func (p *Position) engineCell(c cell) engine.Cell {
	return engine.Cell{Row: int(c)/p.stride - p.margin, Col: int(c)%p.stride - p.margin}
}

// patternAt returns what a side's stone on an empty cell would make in one direction.
func (p *Position) patternAt(c cell, s side, direction int) pattern {
	if table := p.lineTables[s]; table != nil {
		return table[uint16(p.cells[c].keys[direction]>>(16*s))]
	}
	for i := range p.line {
		p.line[i] = p.cells[c+cell(i-p.reach)*p.steps[direction]].stones[s]
	}
	p.line[p.reach] = own
	return p.rules[s].scan(p.line)
}

// setShape changes a side's shape on a cell, and all that follows from it. A cell that
// is taken has the shape zero, which counts for nothing.
func (p *Position) setShape(c cell, s side, next shape) {
	at, sum := &p.cells[c], &p.totals.sides[s]
	before, after := &p.model.worth[at.shapes[s]], &p.model.worth[next]
	sum.mover += int32(after.mover) - int32(before.mover)
	sum.waiter += int32(after.waiter) - int32(before.waiter)
	at.shapes[s] = next
	if t := p.threatOf[s][next]; t != at.threats[s] {
		sum.cells[at.threats[s]]--
		sum.cells[t]++
		p.setThreat(c, s, t)
	}
}

func (p *Position) setThreat(c cell, s side, next threat) {
	before := p.cells[c].threats[s]
	p.cells[c].threats[s] = next
	if (before == idle) != (next == idle) {
		p.useful[s].toggle(c)
	}
	if (before >= makesFour) != (next >= makesFour) {
		p.fours[s].toggle(c)
	}
}

// reshape is setShape for a move, which may be taken back.
func (p *Position) reshape(c cell, s side, next shape) {
	p.changes = append(p.changes, change{c, s, p.cells[c].shapes[s], p.cells[c].threats[s]})
	p.setShape(c, s, next)
}

// play puts a stone of the side to move on an empty cell.
func (p *Position) play(c cell) {
	p.history = append(p.history, played{c, len(p.changes), p.totals})
	p.cells[c].stones[p.turn], p.cells[c].stones[p.turn.other()] = own, blocked
	p.vacant.toggle(c)
	p.reshape(c, 0, 0)
	p.reshape(c, 1, 0)
	first, second := p.lineTables[0], p.lineTables[1]
	for _, n := range p.neighbours {
		at := c + n.offset
		near := &p.cells[at]
		key := near.keys[n.direction] + n.keyChange[p.turn]
		near.keys[n.direction] = key
		if near.stones[0] != empty {
			continue
		}
		var made [2]pattern
		if first != nil { // This is what patternAt would do, and the search spends most of its time here.
			made = [2]pattern{first[uint16(key)], second[key>>16]}
		} else {
			made = [2]pattern{p.patternAt(at, 0, n.direction), p.patternAt(at, 1, n.direction)}
		}
		if next := near.shapes[0].with(n.direction, made[0]); next != near.shapes[0] {
			p.reshape(at, 0, next)
		}
		if next := near.shapes[1].with(n.direction, made[1]); next != near.shapes[1] {
			p.reshape(at, 1, next)
		}
	}
	p.hash ^= hashOf(c, p.turn)
	p.turn = p.turn.other()
}

// undo takes back the last move that play has made.
func (p *Position) undo() {
	last := &p.history[len(p.history)-1]
	c := last.cell
	p.turn = p.turn.other()
	p.hash ^= hashOf(c, p.turn)
	for _, changed := range p.changes[last.changes:] {
		near := &p.cells[changed.cell]
		near.shapes[changed.side] = changed.shape
		if near.threats[changed.side] != changed.threat {
			p.setThreat(changed.cell, changed.side, changed.threat)
		}
	}
	for _, n := range p.neighbours {
		p.cells[c+n.offset].keys[n.direction] -= n.keyChange[p.turn]
	}
	p.cells[c].stones = [2]stone{}
	p.vacant.toggle(c)
	p.totals = last.totals
	p.changes = p.changes[:last.changes]
	p.history = p.history[:len(p.history)-1]
}

// hashOf scrambles a stone into the number that stands for it in a position's hash.
func hashOf(c cell, s side) uint64 {
	seed := uint64(c)<<1 | uint64(s)
	var scrambler rand.PCG
	scrambler.Seed(seed, seed)
	return scrambler.Uint64()
}

func (p *Position) threat(c cell, s side) threat { return p.cells[c].threats[s] }

// holds reports whether a side has a cell with some threat, or a stronger one.
func (p *Position) holds(s side, least threat) bool {
	for _, n := range p.totals.sides[s].cells[least : makesFive+1] {
		if n > 0 {
			return true
		}
	}
	return false
}

// allowed reports whether a side may take an empty cell.
func (p *Position) allowed(c cell, s side) bool {
	if !p.rules[s].renju {
		return true
	}
	at := &p.cells[c]
	suspect := p.threat(c, s) == idle && at.shapes[s].count(overline, overline)+at.shapes[s].count(four, twoFours) > 0 ||
		at.shapes[s].count(openThree, wideThree) > 1
	return !suspect || renju.Judge((*renjuBoard)(p), p.engineCell(c).Row, p.engineCell(c).Col) == renju.NoFoul
}

// renjuBoard is a position as package renju sees it.
type renjuBoard Position

func (b *renjuBoard) At(row, col int) renju.Stone {
	if min(row, col) < 0 || max(row, col) >= b.size {
		return renju.Blocked
	}
	return [...]renju.Stone{empty: renju.Empty, own: renju.Black, blocked: renju.Blocked}[b.cells[(*Position)(b).cellAt(row, col)].stones[0]]
}
