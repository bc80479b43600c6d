// Package search implements the computer's heuristic search, for all rules of package engine.
//
// The algorithm is principal variation search with iterative deepening, aspiration windows and a
// transposition table. At the leaves, a quiescence search looks for a VCF (victory by continuous
// fours). Static evaluation and move ordering use a linear model that is tuned by self-play.
//
// A Position incrementally tracks the pattern that a stone on each empty cell would make, so wins
// and threats are found by lookup instead of by scanning the board.
package search

import (
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/renju"
)

// A cell is a row-major index into the board, including a margin of blocked cells around it.
type cell int32

// noCell means no cell. It is an index in the margin, so it is never a legal move.
const noCell cell = 0

// A side is 0 for the side that moves first, and 1 for the other.
type side uint8

func (s side) other() side { return s ^ 1 }

// A square holds the state of one cell.
type square struct {
	// keys holds the lookup key of the line in each direction: side 0's in the low 16 bits, and side 1's in the high.
	keys    [directions]uint32
	shapes  [2]shape
	threats [2]threat
	// stones is the content of the cell from each side's point of view.
	stones [2]stone
}

// totals holds running sums over all empty cells.
type totals struct {
	sides [2]struct {
		// mover and opponent are the side's sums of the shapeValue fields with those names. The evaluation uses
		// mover when it is this side's turn, and opponent otherwise.
		mover, opponent int32
		// cells counts the empty cells with each threat.
		cells [threats]int16
	}
}

// A Position is the board representation used by the search. It is not safe for concurrent use.
type Position struct {
	model      *Model
	size       int
	turn       side
	rules      [2]lineRules
	threatOf   [2]*[shapes]threat
	lineTables [2][]pattern

	// The margin is at least reach cells wide, so stepping along a line needs no check for the edge of the board.
	reach, margin, stride int
	steps                 [directions]cell
	cells                 []square
	// neighbors lists the offsets of the cells whose lines are affected by a stone.
	neighbors []neighbor
	// proximities holds the precomputed results of Position.proximity. Its index is len(cells) plus the
	// difference between the indexes of the two cells.
	proximities []uint8

	totals    totals
	boardBias [2]int32
	// vacant holds all empty cells. For each side, candidates holds the empty cells whose threat is not
	// noThreat, and fours holds those whose threat is makesFour or stronger.
	vacant            cellSet
	candidates, fours [2]cellSet

	hash    uint64
	history []undoRecord
	// changes is the undo stack. It holds the previous shape and threat of each cell that a move has changed.
	changes []change
	// line is a scratch buffer for lines that are too long for a lookup table.
	line []stone
}

type neighbor struct {
	offset    cell
	direction int
	// keyChange is the amount that a stone of each side adds to the neighbor's keys.
	keyChange [2]uint32
}

type undoRecord struct {
	cell cell
	// changeCount is the length of Position.changes before the move.
	changeCount int
	totals      totals
}

type change struct {
	cell   cell
	side   side
	shape  shape
	threat threat
}

// NewPosition returns the current position of g. The board must be at most 64×64.
func NewPosition(g *engine.Game, model *Model) *Position {
	p := setUp(g.Rules(), g.Moves(), model)
	p.boardBias = model.boardBias(g.Rules())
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
	p.initBoard()
	p.history = make([]undoRecord, 0, len(moves)+maxPly)
	for _, m := range moves { // These moves are never undone, so the shapes are computed only once, below.
		c := p.cellAt(m.Cell.Row, m.Cell.Col)
		p.cells[c].stones[p.turn], p.cells[c].stones[p.turn.other()] = own, blocked
		p.history = append(p.history, undoRecord{cell: c})
		p.turn = p.turn.other()
	}
	for c := range p.cells {
		if p.cells[c].stones[0] == empty {
			p.initCell(cell(c))
		}
	}
	return p
}

// initBoard allocates an empty board and its lookup tables.
func (p *Position) initBoard() {
	p.margin = max(p.reach, nearDistance)
	p.stride = p.size + p.margin
	p.steps = [...]cell{1, cell(p.stride), cell(p.stride + 1), cell(p.stride - 1)}
	p.cells = make([]square, (p.size+2*p.margin)*p.stride+p.margin)
	for c := range p.cells {
		if at := p.engineCell(cell(c)); min(at.Row, at.Col) < 0 || at.Row >= p.size {
			p.cells[c].stones = [2]stone{blocked, blocked}
		}
	}
	p.proximities = proximityTable(len(p.cells), p.stride)
	for d, step := range p.steps {
		for distance := -p.reach; distance <= p.reach; distance++ {
			n := neighbor{offset: cell(distance) * step, direction: d}
			if p.lineTables[0] != nil {
				digit := uint32(placeValue(-distance, p.reach))
				n.keyChange = [2]uint32{
					digit * (uint32(own) | uint32(blocked)<<16),
					digit * (uint32(blocked) | uint32(own)<<16),
				}
			}
			if distance != 0 {
				p.neighbors = append(p.neighbors, n)
			}
		}
	}
	p.vacant = newCellSet(len(p.cells))
	for s := range p.fours {
		p.candidates[s], p.fours[s] = newCellSet(len(p.cells)), newCellSet(len(p.cells))
	}
	p.changes = make([]change, 0, 2*maxPly*len(p.neighbors))
	p.line = make([]stone, 2*p.reach+1)
}

// initCell computes the keys and shapes of an empty cell from scratch, and adds the cell to the totals.
func (p *Position) initCell(c cell) {
	at := &p.cells[c]
	for _, n := range p.neighbors {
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

// patternAt returns the pattern that a stone of side s on the empty cell c would make in one direction.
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

// setShape sets the shape of c for side s, and updates the threat, totals and cell sets that depend on it.
// An occupied cell has shape 0, whose value is 0, so it adds nothing to the evaluation.
func (p *Position) setShape(c cell, s side, next shape) {
	at, sum := &p.cells[c], &p.totals.sides[s]
	before, after := &p.model.values[at.shapes[s]], &p.model.values[next]
	sum.mover += int32(after.mover) - int32(before.mover)
	sum.opponent += int32(after.opponent) - int32(before.opponent)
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
	if (before == noThreat) != (next == noThreat) {
		p.candidates[s].toggle(c)
	}
	if (before >= makesFour) != (next >= makesFour) {
		p.fours[s].toggle(c)
	}
}

// changeShape is like setShape, but records the previous shape so that undo can restore it.
func (p *Position) changeShape(c cell, s side, next shape) {
	p.changes = append(p.changes, change{c, s, p.cells[c].shapes[s], p.cells[c].threats[s]})
	p.setShape(c, s, next)
}

// play puts a stone of the side to move on an empty cell.
func (p *Position) play(c cell) {
	p.history = append(p.history, undoRecord{c, len(p.changes), p.totals})
	p.cells[c].stones[p.turn], p.cells[c].stones[p.turn.other()] = own, blocked
	p.vacant.toggle(c)
	p.changeShape(c, 0, 0)
	p.changeShape(c, 1, 0)
	first, second := p.lineTables[0], p.lineTables[1]
	for _, n := range p.neighbors {
		at := c + n.offset
		near := &p.cells[at]
		key := near.keys[n.direction] + n.keyChange[p.turn]
		near.keys[n.direction] = key
		if near.stones[0] != empty {
			continue
		}
		var made [2]pattern
		if first != nil { // patternAt is inlined by hand here, because the search spends most of its time in this loop.
			made = [2]pattern{first[uint16(key)], second[key>>16]}
		} else {
			made = [2]pattern{p.patternAt(at, 0, n.direction), p.patternAt(at, 1, n.direction)}
		}
		if next := near.shapes[0].with(n.direction, made[0]); next != near.shapes[0] {
			p.changeShape(at, 0, next)
		}
		if next := near.shapes[1].with(n.direction, made[1]); next != near.shapes[1] {
			p.changeShape(at, 1, next)
		}
	}
	p.hash ^= zobristKey(c, p.turn)
	p.turn = p.turn.other()
}

// undo reverts the most recent call to play.
func (p *Position) undo() {
	last := &p.history[len(p.history)-1]
	c := last.cell
	p.turn = p.turn.other()
	p.hash ^= zobristKey(c, p.turn)
	for _, changed := range p.changes[last.changeCount:] {
		near := &p.cells[changed.cell]
		near.shapes[changed.side] = changed.shape
		if near.threats[changed.side] != changed.threat {
			p.setThreat(changed.cell, changed.side, changed.threat)
		}
	}
	for _, n := range p.neighbors {
		p.cells[c+n.offset].keys[n.direction] -= n.keyChange[p.turn]
	}
	p.cells[c].stones = [2]stone{}
	p.vacant.toggle(c)
	p.totals = last.totals
	p.changes = p.changes[:last.changeCount]
	p.history = p.history[:len(p.history)-1]
}

// zobristKey returns the pseudorandom number that represents a stone of side s on c in a position's hash.
func zobristKey(c cell, s side) uint64 {
	seed := uint64(c)<<1 | uint64(s)
	var generator rand.PCG
	generator.Seed(seed, seed)
	return generator.Uint64()
}

func (p *Position) threat(c cell, s side) threat { return p.cells[c].threats[s] }

// hasThreat reports whether side s has a cell whose threat is at least as strong as minimum.
func (p *Position) hasThreat(s side, minimum threat) bool {
	for _, n := range p.totals.sides[s].cells[minimum : makesFive+1] {
		if n > 0 {
			return true
		}
	}
	return false
}

// allowed reports whether side s can legally play on the empty cell c.
func (p *Position) allowed(c cell, s side) bool {
	if !p.rules[s].renju {
		return true
	}
	// Only a few shapes can be forbidden, so the full check is rarely needed.
	made := p.cells[c].shapes[s]
	suspect := p.threat(c, s) == noThreat && made.count(overline, overline)+made.count(four, twoFours) > 0 ||
		made.count(openThree, wideThree) > 1
	return !suspect || renju.Judge((*renjuBoard)(p), p.engineCell(c).Row, p.engineCell(c).Col) == renju.NoFoul
}

// renjuBoard adapts a Position to the renju.Board interface.
type renjuBoard Position

func (b *renjuBoard) At(row, col int) renju.Stone {
	if min(row, col) < 0 || max(row, col) >= b.size {
		return renju.Blocked
	}
	content := b.cells[(*Position)(b).cellAt(row, col)].stones[0]
	return [...]renju.Stone{empty: renju.Empty, own: renju.Black, blocked: renju.Blocked}[content]
}
