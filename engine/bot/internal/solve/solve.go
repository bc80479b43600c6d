// Package solve solves positions exactly, by searching to the end of the game. It handles positions in which
// at most 64 cells can affect the result, so that a set of cells fits in a uint64.
package solve

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// A Value is the result of a position with perfect play, for the side to move.
type Value int8

// The possible values.
const (
	Loss Value = -1
	Draw Value = 0
	Win  Value = 1
)

const (
	// maxEntries is the maximum size of the transposition table, which then takes 6 MiB.
	maxEntries = 1 << 18
	// checkEvery is the number of nodes between checks of the deadline.
	checkEvery = 1000
)

// An entry is a transposition table entry. It holds bounds on the value of a position, which is identified by
// the cells that each side has taken.
type entry struct {
	taken        [2]cellSet
	lower, upper Value
	known        bool
}

// A Solver solves one position. It is not safe for concurrent use.
type Solver struct {
	// cells maps each bit of a cellSet to its cell.
	cells []engine.Cell
	// allMoves is true if every empty cell must be tried. This applies to the Exact variant, where a stone can
	// spoil a line of its own side.
	allMoves bool
	// plies holds the position at each ply of the current line, starting with the root.
	plies []position
	table []entry

	ctx      context.Context
	deadline time.Time
	nodes    int
	// minNodes is the node count that must be reached before the deadline can stop the search.
	minNodes int
	stopped  bool
}

var tables = sync.Pool{New: func() any { return new([maxEntries]entry) }}

// New returns a Solver for an unfinished game. It returns nil if more than maxCells cells can affect the
// result, or if the variant has forbidden moves. The caller must call Close when done.
func New(g *engine.Game, maxCells int) *Solver {
	start, cells := setUp(g, min(maxCells, 64))
	if cells == nil {
		return nil
	}
	s := &Solver{
		cells:    cells,
		allMoves: g.Rules().Variant != engine.Freestyle,
		plies:    make([]position, len(cells)+1),
	}
	s.plies[0] = start
	s.table = tables.Get().(*[maxEntries]entry)[:min(1<<min(len(cells)*2/3+2, 30), maxEntries)]
	clear(s.table)
	return s
}

// Close returns the transposition table to the pool. The solver must not be used afterward.
func (s *Solver) Close() { tables.Put((*[maxEntries]entry)(s.table[:maxEntries])) }

// CellCount returns the number of cells that can affect the result.
func (s *Solver) CellCount() int { return len(s.cells) }

// SetBudget lets the solver run until d has passed and it has visited at least the given number of additional
// nodes, or until ctx is done. Results already in the transposition table are kept.
func (s *Solver) SetBudget(ctx context.Context, d time.Duration, nodes int) {
	s.ctx, s.deadline, s.minNodes, s.stopped = ctx, time.Now().Add(d), s.nodes+nodes, false
}

// expired counts one node and reports whether the solver has used up its budget.
func (s *Solver) expired() bool {
	s.nodes++
	if s.nodes%checkEvery == 0 {
		runtime.Gosched() // Yield, so that a search does not delay a server's other goroutines.
		s.stopped = s.stopped || s.ctx.Err() != nil || s.nodes >= s.minNodes && !time.Now().Before(s.deadline)
	}
	return s.stopped
}

// Value returns the value of the position. ok is false if the solver used up its budget first.
func (s *Solver) Value() (v Value, ok bool) {
	if v = s.search(0, Draw, Win); v != Win {
		v = min(Draw, s.search(0, Loss, Draw))
	}
	return v, !s.stopped
}

// Move returns a move whose value is at least target. ok is false if there is no such move or the solver used
// up its budget first. Move tries preferred first. It tries the other moves in random order if random is not
// nil, and otherwise starts with the most promising.
func (s *Solver) Move(target Value, preferred engine.Cell, random *rand.Rand) (_ engine.Cell, ok bool) {
	start := &s.plies[0]
	var buffer [64]uint8
	order := start.orderMoves(start.empty, buffer[:0])
	if random != nil {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	for i, bit := range order {
		if s.cells[bit] == preferred {
			copy(order[1:i+1], order[:i])
			order[0] = bit
		}
	}
	for _, bit := range order {
		s.plies[1].setAfterMove(start, 1<<bit)
		if start.winningCells(0)&(1<<bit) != 0 || -s.search(1, -target, 1-target) >= target || s.stopped {
			return s.cells[bit], !s.stopped
		}
	}
	return engine.Cell{}, false
}

// search returns the value of the position at the given ply, using negamax with alpha-beta pruning. The result
// is exact if it is between alpha and beta, and is only a bound otherwise.
func (s *Solver) search(ply int, alpha, beta Value) Value {
	p := &s.plies[ply]
	if p.winningCells(0) != 0 {
		return Win
	}
	moves := p.winningCells(1)
	switch {
	case bits.OnesCount64(uint64(moves)) > 1:
		return Loss
	case p.empty == 0:
		return Draw
	case moves == 0 && p.fork(0) != 0 && !s.allMoves:
		return Win
	}
	slot := &s.table[p.hash()%uint64(len(s.table))]
	e := *slot
	if !e.known || e.taken != p.taken {
		e = p.bounds()
	}
	if e.lower >= beta || e.lower == e.upper || s.expired() {
		return e.lower
	} else if e.upper <= alpha {
		return e.upper
	}

	if moves == 0 && s.allMoves {
		moves = p.empty
	} else if moves == 0 {
		moves = p.candidateMoves()
	}
	alpha, beta = max(alpha, e.lower), min(beta, e.upper)
	best := e.lower
	var buffer [64]uint8
	for _, bit := range p.orderMoves(moves, buffer[:0]) {
		s.plies[ply+1].setAfterMove(p, 1<<bit)
		best = max(best, -s.search(ply+1, -beta, -max(alpha, best)))
		if best >= beta || s.stopped {
			break
		}
	}
	if best > alpha {
		e.lower = best
	}
	if best < beta {
		e.upper = best
	}
	if !s.stopped {
		*slot = e
	}
	return best
}
