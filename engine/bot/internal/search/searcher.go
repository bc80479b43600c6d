package search

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

const (
	// maxEntries is the maximum size of the transposition table, which then takes 6 MiB.
	maxEntries = 1 << 19
	// workPerCheck is the number of cell updates between checks of the deadline. That many updates take less than
	// a millisecond.
	workPerCheck = 16_000
	// The search tries rootWidth root moves, plus two per ply of depth. It tries more if all of those lose.
	rootWidth = 8
	maxDepth  = 100 * plyDepth
)

// Limits determine when a search stops.
type Limits struct {
	// Time is the time limit. It is checked only about once per millisecond, so a search can exceed it by that
	// much. Even if Time is not positive, the search runs until the first check.
	Time time.Duration
	// Nodes is the maximum number of nodes to visit. Zero means no limit.
	Nodes int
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

// Wins reports whether the search found a forced win. The win is proven only in a result of Prove.
func (r Result) Wins() bool { return r.Score > maxEval }

// Loses reports whether the search found a forced loss. The loss is proven only in a result of Prove.
func (r Result) Loses() bool { return r.Score < -maxEval }

// A Searcher searches one position. After NewSearcher returns, searching allocates no memory.
type Searcher struct {
	position *Position
	table    table
	// moves is a stack that holds the move list of each node on the path from the root to the current node.
	moves  []move
	root   []move
	random *rand.Rand
	// proving makes the search try every defense, and not only the cells that extend a line.
	proving bool

	ctx              context.Context
	deadline         time.Time
	nodes, nextCheck int
	nodeLimit        int
	stopped          bool
}

// searchers pools Searchers, so that memory use depends only on the number of concurrent searches.
var searchers = sync.Pool{New: func() any { return &Searcher{table: make(table, maxEntries)} }}

// NewSearcher returns a Searcher that uses random to break ties. The caller must call Close when done.
func NewSearcher(ctx context.Context, p *Position, limits Limits, random *rand.Rand) *Searcher {
	s := searchers.Get().(*Searcher)
	// Size the table to fit the limits, because clearing a large table would take longer than a short search.
	entries := min(cmp.Or(limits.Nodes, maxEntries), int(min(limits.Time/time.Microsecond, maxEntries-1)))
	*s = Searcher{
		position: p, table: s.table[:1<<bits.Len(uint(max(entries, 1000)))], root: s.root[:0],
		moves: slices.Grow(s.moves[:0], maxPly*(p.size*p.size-len(p.history))),
		ctx:   ctx, random: random,
	}
	clear(s.table)
	s.setLimits(limits)
	s.generateRootMoves()
	return s
}

// setLimits resets the node count and sets new limits, so that a stopped searcher can search again.
func (s *Searcher) setLimits(limits Limits) {
	s.deadline, s.nodeLimit = time.Now().Add(limits.Time), limits.Nodes
	s.nodes, s.nextCheck, s.stopped = 0, s.checkInterval(), false
}

func (s *Searcher) generateRootMoves() {
	s.root = sortMoves(s.position.appendMoves(s.root[:0], s.proving), s.random)
}

// Close returns the searcher to the pool. It must not be used afterward.
func (s *Searcher) Close() {
	s.position, s.ctx = nil, nil
	searchers.Put(s)
}

func (s *Searcher) checkInterval() int {
	work := len(s.position.neighbors)
	if s.position.lineTables[0] == nil {
		work *= s.position.reach
	}
	return 1 + workPerCheck/work
}

// expired counts one node and reports whether the search must stop. Once true, it stays true until setLimits.
func (s *Searcher) expired() bool {
	s.nodes++
	if s.nodes >= s.nextCheck && !s.stopped {
		runtime.Gosched() // Yield, so that a search does not delay a server's other goroutines.
		s.nextCheck += s.checkInterval()
		s.stopped = s.ctx.Err() != nil || !time.Now().Before(s.deadline)
	}
	s.stopped = s.stopped || s.nodes == s.nodeLimit
	return s.stopped
}

// Best searches by iterative deepening until it reaches a limit or finds a forced result. If skipForced is
// true and there is only one candidate move, Best returns that move without searching for its score.
func (s *Searcher) Best(skipForced bool) Result {
	result := Result{Score: s.position.evaluate()}
	timesDecided := 0
	skip := skipForced && len(s.root) <= 1
	for depth := plyDepth; !skip && depth <= maxDepth && !s.stopped && timesDecided < 3; depth += plyDepth {
		if score, ok := s.aspirationSearch(depth, result.Score); ok {
			result.Score, result.Depth = score, depth/plyDepth
		}
		if result.Wins() || result.Loses() { // Two more iterations might find a faster win or a longer defense.
			timesDecided++
		}
	}
	result.Move, result.Nodes, result.Exhausted = s.position.engineCell(s.root[0].cell), s.nodes, !s.stopped
	return result
}

// aspirationSearch searches the root with an aspiration window around the expected score, and widens the
// window until the score is inside it. ok is false if the search was stopped before it had a usable score.
func (s *Searcher) aspirationSearch(depth, expected int) (score int, ok bool) {
	alpha, beta, margin := -winScore, winScore, 40
	if depth > 3*plyDepth && max(expected, -expected) < maxEval {
		alpha, beta = expected-margin, expected+margin
	}
	for {
		score = s.searchRoot(depth, alpha, beta)
		margin *= 3
		switch {
		case s.stopped:
			return score, score > alpha && score >= -maxEval
		case score <= alpha:
			alpha = max(score-margin, -winScore)
		case score >= beta:
			beta = min(score+margin, winScore)
		default:
			return score, true
		}
	}
}

// searchRoot searches the root moves, puts the best one first, and returns its score. If the search is
// stopped, the first move is the best of those searched so far.
func (s *Searcher) searchRoot(depth, alpha, beta int) int {
	p := s.position
	best, topPriority := -winScore, int32(-winScore)
	for _, m := range s.root {
		topPriority = max(topPriority, m.priority)
	}
	for i := 0; i < len(s.root) && best < beta; i++ {
		m := &s.root[i]
		if p.threat(m.cell, p.turn) == makesFive {
			return winScore - 1
		}
		if best >= -maxEval && i >= rootWidth+2*depth/plyDepth {
			break
		}
		reduction := 0
		if i > 1 {
			reduction = reductionFor(topPriority-m.priority, i, depth)
		}
		p.play(m.cell)
		score := s.searchChild(depth-plyDepth, reduction, 1, alpha, beta, i == 0)
		p.undo()
		if s.stopped {
			if i > 0 && best < -maxEval { // All earlier moves lose, and this one might not.
				s.promote(i)
			}
			break
		}
		if score > alpha || best < -maxEval && score > best {
			s.promote(i)
		}
		best, alpha = max(best, score), max(alpha, score)
	}
	return best
}

// promote moves root move i to the front, and keeps the order of the others.
func (s *Searcher) promote(i int) {
	m := s.root[i]
	copy(s.root[1:i+1], s.root[:i])
	s.root[0] = m
}
