package search

import (
	"runtime"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

func TestNextMoveFindsItsTable(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	shelf := tableShelf{seed: keptTables.seed}
	after := func(variant engine.Variant, moves int) *Position {
		return NewPosition(gomoku(t, variant, middleGame[:moves]), Linear())
	}
	other, first := shelf.take(after(engine.Exact, 2)), shelf.take(after(engine.Freestyle, 2))
	hash := after(engine.Freestyle, 6).hash
	first.store(hash, 0, plyDepth, 123, exactScore, noCell)
	shelf.put(other)
	shelf.put(first)

	next := shelf.take(after(engine.Freestyle, 4))
	if got := next.probe(hash, 0); got.score != 123 {
		t.Errorf("for the same side's next move: got %+v, want the stored entry", got)
	}
	shelf.idle = nil
	for name, p := range map[string]*Position{
		"the other side": after(engine.Freestyle, 5), "other rules": after(engine.Renju, 4),
	} {
		shelf.put(next)
		if got := shelf.take(p).probe(hash, 0); got != (entry{}) {
			t.Errorf("for %s: got %+v, want no entry", name, got)
		}
	}
}

func TestTablesDoNotGrowWithGames(t *testing.T) {
	const cores = 2
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	shelf := tableShelf{seed: keptTables.seed}
	game := func(n int) *Position {
		return NewPosition(gomoku(t, engine.Freestyle, []engine.Cell{{Row: n / 15, Col: n % 15}}), Linear())
	}
	for n := range 100 {
		shelf.put(shelf.take(game(n)))
	}
	if len(shelf.idle) != 1 {
		t.Errorf("after 100 games, searched one at a time: got %d tables, want 1", len(shelf.idle))
	}
	for _, used := range []*table{shelf.take(game(0)), shelf.take(game(1)), shelf.take(game(2))} {
		shelf.put(used)
	}
	if len(shelf.idle) != cores {
		t.Errorf("after three concurrent searches: got %d tables, want %d", len(shelf.idle), cores)
	}
}
