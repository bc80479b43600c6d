// Package search implements the computer's heuristic search, for all rules of package engine.
//
// The algorithm is principal variation search with iterative deepening, aspiration windows and a
// transposition table. At the leaves, a quiescence search looks for a VCF (victory by continuous
// fours). Static evaluation and move ordering come from a Model: a neural network for five in a row,
// or a linear model for any rules. Both are trained by self-play.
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
	keys [directions]uint32
	prospects
	// vacancy has every bit set if the cell is empty, and is otherwise zero. Masking with it avoids a branch.
	vacancy shapePair
	// stones is the content of the cell from each side's point of view.
	stones [2]stone
}

// prospects describes what a stone of each side on a cell would make. It is zero unless the cell is empty.
type prospects struct {
	shapes  shapePair
	threats threatPair
}

// threatCounts holds, for each side, the number of empty cells with each threat of makesThree or stronger.
type threatCounts [2][threats]int16

// A Position is the board representation used by the search. It is not safe for concurrent use.
type Position struct {
	gameRules  engine.Rules
	model      Model
	evaluator  evaluator
	parameters *parameters
	size       int
	turn       side
	rules      [2]lineRules
	tables     *lookupTables

	// The margin is at least reach cells wide, so stepping along a line needs no check for the edge of the board.
	reach, margin, stride int
	steps                 [directions]cell
	cells                 []square
	// neighborsOf lists the cells that a stone of each side affects. The last is the cell of the stone itself. The
	// two lists differ only in keyChange, and neighbors is the one for side 0.
	neighborsOf [2][]neighbor
	neighbors   []neighbor
	// proximities is the result of proximityTable.
	proximities []uint8

	counts threatCounts
	// vacant holds all empty cells, and candidates holds those whose threat is not noThreat for at least one side.
	vacant, candidates cellSet
	// fours holds, for each side, the empty cells whose threat is makesFour or stronger.
	fours [2]cellSet
	// sets is the memory that all the cell sets share.
	sets []uint64

	hash    uint64
	history []undoRecord
	// For each call to play, savedCells holds the previous prospects of all neighbors, and savedSets the previous sets.
	savedCells []prospects
	savedSets  []uint64
	// line is a scratch buffer for lines that are too long for a lookup table.
	line []stone
}

type neighbor struct {
	offset    cell
	direction uint32
	// keyChange is the amount that the stone adds to the neighbor's keys in that direction.
	keyChange uint32
	// Multiplying a pair of patterns by placeValue moves them to that direction's place in a shapePair.
	// otherDirections is a mask of the remaining places.
	placeValue, otherDirections shapePair
}

type undoRecord struct {
	cell cell
	// counts is the value of Position.counts before the move.
	counts threatCounts
}

// NewPosition returns the current position of g, to be evaluated by model. The board must be at most 64×64.
func NewPosition(g *engine.Game, model Model) *Position {
	p := setUp(g.Rules(), g.Moves())
	p.useModel(model)
	return p
}

func (p *Position) useModel(model Model) {
	p.model, p.evaluator, p.parameters = model, model.newEvaluator(p), model.parameters()
}

// clone returns an independent copy of the position.
func (p *Position) clone() *Position {
	moves := make([]engine.Move, len(p.history))
	for i, record := range p.history {
		moves[i].Cell = p.engineCell(record.cell)
	}
	copied := setUp(p.gameRules, moves)
	copied.useModel(p.model)
	return copied
}

// setUp returns a position that has no evaluator yet.
func setUp(rules engine.Rules, moves []engine.Move) *Position {
	p := &Position{gameRules: rules, size: rules.Size}
	p.rules[0] = lineRules{rules.WinLength, rules.Variant != engine.Freestyle, rules.Variant == engine.Renju}
	p.rules[1] = lineRules{rules.WinLength, rules.Variant == engine.Exact, false}
	p.reach = max(1, p.rules[0].reach())
	p.tables = tablesFor(p.rules, p.reach)
	p.initBoard()
	p.history = make([]undoRecord, 0, len(moves)+maxPly)
	for _, m := range moves { // These moves are never undone, so the shapes are computed only once, below.
		c := p.cellAt(m.Cell.Row, m.Cell.Col)
		p.cells[c].stones[p.turn], p.cells[c].stones[p.turn.other()] = own, blocked
		p.history = append(p.history, undoRecord{cell: c})
		p.hash ^= zobristKey(c, p.turn)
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
	p.neighborsOf = [2][]neighbor{p.listNeighbors(own, blocked), p.listNeighbors(blocked, own)}
	p.neighbors = p.neighborsOf[0]
	p.sets = allocateSets(len(p.cells), &p.vacant, &p.candidates, &p.fours[0], &p.fours[1])
	p.line = make([]stone, 2*p.reach+1)
}

// listNeighbors returns the neighbors of a stone, given what the stone is from each side's point of view.
func (p *Position) listNeighbors(first, second stone) []neighbor {
	neighbors := make([]neighbor, 0, 2*directions*p.reach+1)
	for d, step := range p.steps {
		n := neighbor{direction: uint32(d), placeValue: 1 << (d * patternBits)}
		n.otherDirections = ^(((patterns-1)<<16 | (patterns - 1)) * n.placeValue)
		for distance := -p.reach; distance <= p.reach; distance++ {
			n.offset = cell(distance) * step
			if p.reach <= maxTableReach {
				n.keyChange = uint32(placeValue(-distance, p.reach)) * (uint32(first) | uint32(second)<<16)
			}
			if distance != 0 {
				neighbors = append(neighbors, n)
			}
		}
	}
	return append(neighbors, neighbor{})
}

// initCell computes the keys, shapes and threats of an empty cell from scratch.
func (p *Position) initCell(c cell) {
	at := &p.cells[c]
	for _, n := range p.neighbors {
		stones := p.cells[c-n.offset].stones
		digit := n.keyChange & 0xffff
		at.keys[n.direction] += digit * (uint32(stones[0]) | uint32(stones[1])<<16)
	}
	p.vacant.toggle(c)
	at.vacancy = ^shapePair(0)
	var shapes shapePair
	for d := range uint32(directions) {
		shapes |= p.patternsAt(c, d) << (d * patternBits)
	}
	p.setShapes(c, shapes)
}

func (p *Position) cellAt(row, col int) cell { return cell((row+p.margin)*p.stride + col + p.margin) }

func (p *Position) engineCell(c cell) engine.Cell {
	return engine.Cell{Row: int(c)/p.stride - p.margin, Col: int(c)%p.stride - p.margin}
}

// patternsAt returns the patterns that a stone of each side on the empty cell c would make in one direction. They are
// in the place of direction 0.
func (p *Position) patternsAt(c cell, direction uint32) (made shapePair) {
	for s := range side(2) {
		if p.reach <= maxTableReach {
			made |= shapePair(p.tables.patterns[s][uint16(p.cells[c].keys[direction]>>(16*s))]) << (16 * s)
			continue
		}
		for i := range p.line {
			p.line[i] = p.cells[c+cell(i-p.reach)*p.steps[direction]].stones[s]
		}
		p.line[p.reach] = own
		made |= shapePair(p.rules[s].scan(p.line)) << (16 * s)
	}
	return made
}

// zobristKey returns the pseudorandom number that represents a stone of side s on c in a position's hash.
func zobristKey(c cell, s side) uint64 {
	seed := uint64(c)<<1 | uint64(s)
	var generator rand.PCG
	generator.Seed(seed, seed)
	return generator.Uint64()
}

func (p *Position) threat(c cell, s side) threat { return p.cells[c].threats.of(s) }

func (p *Position) shape(c cell, s side) shape { return p.cells[c].shapes.of(s) }

// hasThreat reports whether side s has a cell whose threat is at least as strong as minimum, which must be
// makesThree or stronger.
func (p *Position) hasThreat(s side, minimum threat) bool {
	for _, n := range p.counts[s][minimum : makesFive+1] {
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
	made := p.shape(c, s)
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
