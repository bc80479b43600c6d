package search

import (
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

// If other threads are searching every move, all but the first are deferred. They then keep their order, so the search
// must do exactly the same work as it does alone.
func TestDeferredMovesAreStillSearched(t *testing.T) {
	search := func(othersAreBusy bool) (score, nodes int) {
		p := NewPosition(gomoku(t, engine.Freestyle, middleGame), Neural())
		s := NewSearcher(t.Context(), p, nodeLimit(100_000), fixedRand())
		defer s.Close()
		if othersAreBusy {
			s.busy = new(busySet)
			for _, m := range s.root {
				hash := p.hash ^ zobristKey(m.cell, p.turn)
				s.busy.slotOf(hash).Store(hash)
			}
			if s.visitUnlessBusy(&node{}, child{cell: s.root[0].cell}) {
				t.Fatal("a move was searched while another thread was searching it")
			}
		}
		return s.search(8*plyDepth, 0, -winScore, winScore), s.nodes
	}
	wantScore, wantNodes := search(false)
	if score, nodes := search(true); score != wantScore || nodes != wantNodes {
		t.Errorf("got a score of %d in %d nodes, want %d in %d", score, nodes, wantScore, wantNodes)
	}
}
