package search

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"
)

// deepenInParallel searches with several threads, using the Lazy SMP algorithm. Every thread searches the same
// position, and they cooperate only through the transposition table. They soon diverge, and each then finds results
// that save the others work.
func (s *Searcher) deepenInParallel() Result {
	ctx, stopHelpers := context.WithCancel(s.ctx)
	defer stopHelpers()
	var wg sync.WaitGroup
	results := make([]Result, s.threads-1)
	for i := range results {
		limits := Limits{Time: time.Until(s.deadline), Nodes: s.nodeLimit}
		helper := newSearcher(ctx, s.position.clone(), limits, rand.New(rand.NewPCG(s.random.Uint64(), 0)))
		helper.table, helper.proving = s.table, s.proving
		wg.Go(func() {
			defer helper.Close()
			helper.generateRootMoves()
			results[i] = helper.deepen((2 + i%2) * plyDepth)
		})
	}
	best := s.deepen(plyDepth)
	stopHelpers()
	wg.Wait()
	nodes := best.Nodes
	for _, result := range results {
		nodes += result.Nodes
		if result.supersedes(best) {
			best = result
		}
	}
	for i, m := range s.root {
		if s.position.engineCell(m.cell) == best.Move {
			s.promote(i)
		}
	}
	best.Nodes, best.Exhausted = nodes, !s.stopped
	return best
}

// supersedes reports whether r is more reliable than another thread's result.
func (r Result) supersedes(other Result) bool {
	switch {
	case r.Wins() || other.Wins():
		return r.Score > other.Score
	case r.Loses() || other.Loses():
		return !other.Loses()
	default:
		return r.Depth > other.Depth
	}
}
