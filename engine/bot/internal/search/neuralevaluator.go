package search

import (
	"math/bits"
	"slices"

	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

func (m *NeuralModel) newEvaluator(p *Position) evaluator {
	variant := p.gameRules.Variant
	e := &neuralEvaluator{
		position: p, weights: m.weights, table: m.tables[variant](), inputs: inputsOf[variant](),
		vectors: make([]network.Vector, 1, 1024), vectorOf: make([]uint16, len(p.cells)),
		frames: make([]frame, 1, 32), changes: make([]network.Change, 0, 2*len(p.cells)),
	}
	for c := range p.candidates.all() {
		e.replace(c)
	}
	e.finish(&e.frames[0])
	return e
}

// A neuralEvaluator evaluates a position with a NeuralModel. Many positions in a search are never evaluated, so it
// catches up with the moves only when it is asked for a result.
type neuralEvaluator struct {
	position *Position
	weights  *network.Weights
	table    network.Table
	inputs   *inputs

	// frames is a stack with a frame for each evaluated position on the path to the current one.
	frames []frame
	// vectors is a stack of the vectors that the frames have computed. Vector 0 is all zeros.
	vectors []network.Vector
	// vectorOf holds the index of each cell's vector in the last frame. It is 0 unless the cell is a candidate.
	vectorOf []uint16
	// replaced is a stack of the previous values of vectorOf.
	replaced []replacement

	// These are scratch buffers.
	changes []network.Change
	indexes []uint16
	scores  []int32
}

// A frame holds the state of the network for one position.
type frame struct {
	sum  network.Sum
	head network.Head
	// score is the evaluation of the position.
	score int
	// moveCount is the length of the position's history.
	moveCount int
	// vectorCount and replacedCount are the sizes of those stacks before the frame was added.
	vectorCount, replacedCount int
}

type replacement struct{ cell, vector uint16 }

func (e *neuralEvaluator) played(cell, []prospects) {}

func (e *neuralEvaluator) undone() {
	last := &e.frames[len(e.frames)-1]
	if last.moveCount <= len(e.position.history) {
		return
	}
	for _, r := range e.replaced[last.replacedCount:] {
		e.vectorOf[r.cell] = r.vector
	}
	e.vectors, e.replaced = e.vectors[:last.vectorCount], e.replaced[:last.replacedCount]
	e.frames = e.frames[:len(e.frames)-1]
}

// current returns the frame of the current position, and adds it if necessary.
func (e *neuralEvaluator) current() *frame {
	count := len(e.frames)
	if last := &e.frames[count-1]; last.moveCount == len(e.position.history) {
		return last
	}
	e.frames = slices.Grow(e.frames, 1)[:count+1]
	last, next := &e.frames[count-1], &e.frames[count]
	next.sum, next.vectorCount, next.replacedCount = last.sum, len(e.vectors), len(e.replaced)
	p := e.position
	for i := last.moveCount; i < len(p.history); i++ {
		placed := p.history[i].cell
		for stale := e.staleNeighbors(placed); stale != 0; stale &= stale - 1 {
			e.replace(placed + p.neighbors[bits.TrailingZeros64(stale)].offset)
		}
	}
	e.finish(next)
	return next
}

// staleNeighbors returns a mask of the neighbors of a stone that need a new vector. Those are the ones that are
// candidates, or were candidates in the last frame, and have not been replaced yet.
func (e *neuralEvaluator) staleNeighbors(placed cell) (stale uint64) {
	neighbors, cells, vectorOf, firstNew := e.position.neighbors, e.position.cells, e.vectorOf, uint16(len(e.vectors))
	for i := range neighbors {
		c := placed + neighbors[i].offset
		vector := vectorOf[c]
		isStale := oneIf(vector|uint16(cells[c].threats) != 0) & oneIf(vector < firstNew)
		stale |= uint64(isStale) << (uint(i) % 64)
	}
	return stale
}

// replace requests a new vector for a cell.
func (e *neuralEvaluator) replace(c cell) {
	at, previous, count := &e.position.cells[c], e.vectorOf[c], len(e.changes)
	e.changes = e.changes[:count+1]
	e.changes[count].Previous = previous
	e.inputs.fill(&e.changes[count].Rows, at)
	e.replaced = append(e.replaced, replacement{uint16(c), previous})
	e.vectorOf[c] = uint16((len(e.vectors) + count) * oneIf(at.threats != 0))
}

// finish computes the requested vectors, and evaluates the position in f.
func (e *neuralEvaluator) finish(f *frame) {
	p := e.position
	e.vectors, e.changes = e.table.Apply(e.changes, e.vectors, &f.sum), e.changes[:0]
	f.moveCount = len(p.history)
	f.score = e.weights.Evaluate(&f.head, &f.sum, int(p.turn), e.inputs.roles[p.turn], Scale)
}

func (e *neuralEvaluator) evaluate() int { return e.current().score }

func (e *neuralEvaluator) prioritize(moves []move) {
	p, f := e.position, e.current()
	e.indexes = slices.Grow(e.indexes[:0], len(moves))[:len(moves)]
	e.scores = slices.Grow(e.scores[:0], len(moves))[:len(moves)]
	for i, m := range moves {
		e.indexes[i] = e.vectorOf[m.cell]
	}
	e.weights.Policy(e.scores, &f.head, e.vectors, e.indexes)
	me, them := p.turn, p.turn.other()
	nearOwn, nearLast := p.proximitiesTo(2), p.proximitiesTo(1)
	for i, score := range e.scores {
		c := moves[i].cell
		threats := p.cells[c].threats
		score += e.weights.ProximityBonus(0, int(threats.of(me)), int(nearOwn[c]))
		score += e.weights.ProximityBonus(1, int(threats.of(them)), int(nearLast[c]))
		moves[i].priority = int32(int64(score) * Scale / network.PolicyOne)
	}
	if candidates := p.candidates.count(); len(p.history) == 0 || candidates > 0 && len(moves) > candidates {
		e.demoteUnseen(moves)
	}
}

// demoteUnseen puts the cells that extend no line last, in order of their distance from the center. The network does
// not see such cells, but they are the only ones on an empty board, and a proof must try them too.
func (e *neuralEvaluator) demoteUnseen(moves []move) {
	p := e.position
	var lowest int32
	for _, m := range moves {
		if p.cells[m.cell].threats != 0 {
			lowest = min(lowest, m.priority)
		}
	}
	for i, m := range moves {
		if p.cells[m.cell].threats == 0 {
			at := p.engineCell(m.cell)
			row, col := 2*at.Row-(p.size-1), 2*at.Col-(p.size-1) // Doubled, because the center can be between cells.
			moves[i].priority = lowest - Scale*int32(2+max(row, -row, col, -col))/2
		}
	}
}
