// Package solve searches a game to its end, once few enough cells matter to fit a word.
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

// A Value is how a game ends for the side to move.
type Value int8

// These are the values.
const (
	Loss Value = -1
	Draw Value = 0
	Win  Value = 1
)

const (
	// maxEntries is the size of the largest table, which takes 6 MiB.
	maxEntries = 1 << 18
	// checkEvery is how many positions are looked at between two looks at the clock.
	checkEvery = 1000
)

// An entry bounds the value of a position, which is the cells that each side has taken.
type entry struct {
	taken        [2]cells
	lower, upper Value
	known        bool
}

// A Solver solves one position. It takes one call at a time.
type Solver struct {
	// names gives the cell that each bit stands for.
	names []engine.Cell
	// every says that any empty cell may be the best, as a stone can spoil a line of one's own.
	every bool
	// plies holds the position at each depth, from the first.
	plies []position
	table []entry

	ctx       context.Context
	deadline  time.Time
	positions int
	// atLeast is how many positions are looked at however late it is.
	atLeast int
	stopped bool
}

var tables = sync.Pool{New: func() any { return new([maxEntries]entry) }}

// New returns the solver of an unfinished game, or nil if more than some cells matter or
// some may be forbidden. Close it when done.
func New(g *engine.Game, maxCells int) *Solver {
	start, names := setUp(g, min(maxCells, 64))
	if names == nil {
		return nil
	}
	s := &Solver{names: names, every: g.Rules().Variant != engine.Freestyle, plies: make([]position, len(names)+1)}
	s.plies[0] = start
	s.table = tables.Get().(*[maxEntries]entry)[:min(1<<min(len(names)*2/3+2, 30), maxEntries)]
	clear(s.table)
	return s
}

// Close gives the solver's memory to the next.
func (s *Solver) Close() { tables.Put((*[maxEntries]entry)(s.table[:maxEntries])) }

// Cells returns how many cells matter.
func (s *Solver) Cells() int { return len(s.names) }

// Allow lets the solver work for some more time, and on some more positions however long they take.
// What it has found so far is kept.
func (s *Solver) Allow(ctx context.Context, d time.Duration, positions int) {
	s.ctx, s.deadline, s.atLeast, s.stopped = ctx, time.Now().Add(d), s.positions+positions, false
}

func (s *Solver) expired() bool {
	s.positions++
	if s.positions%checkEvery == 0 {
		runtime.Gosched() // A server's other goroutines should not wait for a search.
		s.stopped = s.stopped || s.ctx.Err() != nil || s.positions >= s.atLeast && !time.Now().Before(s.deadline)
	}
	return s.stopped
}

// Value returns the value of the position, unless the solver runs out of time.
func (s *Solver) Value() (v Value, ok bool) {
	if v = s.search(0, Draw, Win); v != Win {
		v = min(Draw, s.search(0, Loss, Draw))
	}
	return v, !s.stopped
}

// Move returns a move that reaches some value, if it finds one in time. It tries one that is
// preferred first, and then the others: at random if it is given a generator, or else the likeliest first.
func (s *Solver) Move(target Value, preferred engine.Cell, random *rand.Rand) (_ engine.Cell, ok bool) {
	start := &s.plies[0]
	var buffer [64]uint8
	order := start.likeliestFirst(start.empty, buffer[:0])
	if random != nil {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	for i, bit := range order {
		if s.names[bit] == preferred {
			copy(order[1:i+1], order[:i])
			order[0] = bit
		}
	}
	for _, bit := range order {
		s.plies[1].follow(start, 1<<bit)
		if start.wins(0)&(1<<bit) != 0 || -s.search(1, -target, 1-target) >= target || s.stopped {
			return s.names[bit], !s.stopped
		}
	}
	return engine.Cell{}, false
}

// search solves by negamax. Its result is exact between alpha and beta, and a bound outside.
func (s *Solver) search(ply int, alpha, beta Value) Value {
	p := &s.plies[ply]
	if p.wins(0) != 0 {
		return Win
	}
	moves := p.wins(1)
	switch {
	case bits.OnesCount64(uint64(moves)) > 1:
		return Loss
	case p.empty == 0:
		return Draw
	case moves == 0 && p.fork(0) != 0 && !s.every:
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

	if moves == 0 && s.every {
		moves = p.empty
	} else if moves == 0 {
		moves = p.worthTrying()
	}
	alpha, beta = max(alpha, e.lower), min(beta, e.upper)
	best := e.lower
	var buffer [64]uint8
	for _, bit := range p.likeliestFirst(moves, buffer[:0]) {
		s.plies[ply+1].follow(p, 1<<bit)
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
