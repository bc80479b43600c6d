package search

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

// A busySet holds the hashes of the positions that threads are searching at the moment. It affects only the order of
// moves, so it does no harm if two positions share a slot.
type busySet [4096]atomic.Uint64

func (b *busySet) slotOf(hash uint64) *atomic.Uint64 { return &b[hash%uint64(len(b))] }

// visitUnlessBusy is like visit, but does nothing and returns false if another thread is searching the child.
func (s *Searcher) visitUnlessBusy(n *node, c child) bool {
	if s.busy == nil {
		s.visit(n, c)
		return true
	}
	hash := s.position.hash ^ zobristKey(c.cell, s.position.turn)
	slot := s.busy.slotOf(hash)
	if slot.Swap(hash) == hash {
		return false
	}
	s.visit(n, c)
	slot.Store(0)
	return true
}

// deepenInParallel searches with several threads, using a simplified form of the ABDADA algorithm. Every thread
// searches the same position, and they share the transposition table. A thread leaves until last any move that another
// is searching, and by then the table usually has its score. The tree is so narrow that the threads would otherwise
// repeat each other's work.
func (s *Searcher) deepenInParallel() Result {
	ctx, stopHelpers := context.WithCancel(s.ctx)
	defer stopHelpers()
	s.busy = new(busySet)
	defer func() { s.busy = nil }()
	var wg sync.WaitGroup
	results := make([]Result, s.threads-1)
	for i := range results {
		limits := Limits{Time: time.Until(s.deadline), Nodes: s.nodeLimit}
		helper := newSearcher(ctx, s.position.clone(), limits, rand.New(rand.NewPCG(s.random.Uint64(), 0)))
		helper.table, helper.busy, helper.proving = s.table, s.busy, s.proving
		wg.Go(func() {
			defer helper.Close()
			helper.generateRootMoves()
			results[i] = helper.deepen()
		})
	}
	best := s.deepen()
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
