package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

const (
	// workPerCheck is the number of cell updates between checks of the deadline. That many updates take about
	// a millisecond.
	workPerCheck = 16_000
	// checksPerYield is the number of checks between yields to other goroutines. A yield wakes an idle thread, which is
	// slow enough to cost a tenth of the search's speed if it happens at every check.
	checksPerYield = 4
)

// Limits determine when a search stops.
type Limits struct {
	// Time is the time limit. It is checked only about once per millisecond, so a search can exceed it by that
	// much. Even if Time is not positive, the search runs until the first check.
	Time time.Duration
	// Nodes is the maximum number of nodes to visit. Zero means no limit.
	Nodes int
	// Threads is the number of goroutines that search. Zero means one. Nodes limits each of them.
	Threads int
}

// A Result is the outcome of a search, from the point of view of the side to move.
type Result struct {
	Move engine.Cell
	// Score is the log-odds of winning multiplied by Scale, unless Wins or Loses is true.
	Score int
	// Depth is the search depth in plies. Unlikely moves are searched less deeply.
	// Nodes is the number of nodes visited.
	Depth, Nodes int
	// Exhausted is true if the search finished within its limits, so more time would not improve the result.
	Exhausted bool
}

// Share returns the expected score of the side to move, from 0 (a loss) to 1 (a win).
func (r Result) Share() float64 { return 1 / (1 + math.Exp(-float64(r.Score)/Scale)) }

// Wins reports whether the search found a forced win. The win is proven only in a result of Prove.
func (r Result) Wins() bool { return r.Score > maxEval }

// Loses reports whether the search found a forced loss. The loss is proven only in a result of Prove.
func (r Result) Loses() bool { return r.Score < -maxEval }

// A Searcher searches a position. Once its stacks have grown, searching with one thread allocates no memory.
type Searcher struct {
	position *Position
	table    *table
	// busy is nil unless several threads are searching.
	busy *busySet
	// ownTable is the memory for a table that starts empty.
	ownTable table
	// moves is a stack that holds the move list of each node on the path from the root to the current node.
	moves  []move
	root   []move
	random *rand.Rand
	// proving makes the search try every defense, and not only the cells that extend a line.
	proving bool
	// resumed is true if table was taken from keptTables.
	resumed bool

	ctx                context.Context
	deadline           time.Time
	nodes, nextCheck   int
	checks             int
	nodeLimit, threads int
	stopped            bool
}

// searchers pools Searchers, so that memory use depends only on the number of concurrent searches.
var searchers = sync.Pool{New: func() any { return new(Searcher) }}

// NewSearcher returns a Searcher that starts with an empty transposition table, and uses random to break ties. The
// caller must call Close when done.
func NewSearcher(ctx context.Context, p *Position, limits Limits, random *rand.Rand) *Searcher {
	s := newSearcher(ctx, p, limits, random)
	// Size the table to fit the limits, because clearing a large table would take longer than a short search.
	entries := min(cmp.Or(limits.Nodes, maxEntries), int(min(limits.Time/time.Microsecond, maxEntries-1)))
	s.ownTable.reset(1 << bits.Len(uint(max(entries, 1000))))
	s.table = &s.ownTable
	s.generateRootMoves()
	return s
}

// Resume is like NewSearcher, but starts with what the search for the same side's previous move has left in the
// table, if that is still available. The result therefore depends on earlier searches, and Prove is not allowed.
func Resume(ctx context.Context, p *Position, limits Limits, random *rand.Rand) *Searcher {
	s := newSearcher(ctx, p, limits, random)
	s.table, s.resumed = keptTables.take(p), true
	s.generateRootMoves()
	return s
}

// newSearcher returns a Searcher that has no table and no root moves yet.
func newSearcher(ctx context.Context, p *Position, limits Limits, random *rand.Rand) *Searcher {
	s := searchers.Get().(*Searcher)
	*s = Searcher{
		position: p, ownTable: s.ownTable, root: s.root[:0],
		moves: slices.Grow(s.moves[:0], maxPly*(p.size*p.size-len(p.history))),
		ctx:   ctx, random: random,
	}
	s.SetLimits(limits)
	return s
}

// SetLimits resets the node count and sets new limits, so that a stopped searcher can search again.
func (s *Searcher) SetLimits(limits Limits) {
	s.deadline, s.nodeLimit, s.threads = time.Now().Add(limits.Time), limits.Nodes, limits.Threads
	s.nodes, s.nextCheck, s.stopped = 0, s.checkInterval(), false
}

// Play plays a legal move, so that the next search is of the resulting position. It keeps the transposition table.
func (s *Searcher) Play(c engine.Cell) {
	s.position.Play(c)
	s.generateRootMoves()
}

func (s *Searcher) generateRootMoves() {
	s.root = sortMoves(s.position.appendMoves(s.root[:0], s.proving), s.random)
}

// Close returns the searcher to the pool. It must not be used afterward.
func (s *Searcher) Close() {
	if s.resumed {
		keptTables.put(s.table)
	}
	s.position, s.table, s.ctx = nil, nil, nil
	searchers.Put(s)
}

func (s *Searcher) checkInterval() int {
	work := 2 * directions * s.position.reach
	if s.position.reach > maxTableReach {
		work *= s.position.reach
	}
	return 1 + workPerCheck/work
}

// expired counts one node and reports whether the search must stop. Once true, it stays true until SetLimits.
func (s *Searcher) expired() bool {
	s.nodes++
	if s.nodes >= s.nextCheck && !s.stopped {
		if s.checks++; s.checks%checksPerYield == 0 {
			runtime.Gosched() // Yield, so that a search does not delay a server's other goroutines.
		}
		s.nextCheck += s.checkInterval()
		s.stopped = s.ctx.Err() != nil || !time.Now().Before(s.deadline)
	}
	s.stopped = s.stopped || s.nodes == s.nodeLimit
	return s.stopped
}
