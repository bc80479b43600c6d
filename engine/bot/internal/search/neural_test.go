package search

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

var allVariants = []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}

// middleGame holds the first moves of a game in which neither side has a forced win soon.
var middleGame = []engine.Cell{
	{Row: 2, Col: 3}, {Row: 4, Col: 4}, {Row: 3, Col: 5}, {Row: 5, Col: 3}, {Row: 3, Col: 4}, {Row: 3, Col: 3},
}

func gomoku(t testing.TB, variant engine.Variant, cells []engine.Cell) *engine.Game {
	t.Helper()
	g, err := engine.Arrange(engine.Rules{Size: 15, WinLength: 5, Variant: variant}, cells)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func nodeLimit(nodes int) Limits { return Limits{Time: time.Hour, Nodes: nodes} }

func fixedRand() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }

func searchNodes(t testing.TB, g *engine.Game, model Model, nodes int) Result {
	s := NewSearcher(t.Context(), NewPosition(g, model), nodeLimit(nodes), fixedRand())
	defer s.Close()
	return s.Best(false)
}

func TestNetworkIgnoresRotationAndReflection(t *testing.T) {
	for _, variant := range allVariants {
		cells := append([]engine.Cell(nil), middleGame...)
		want := NewPosition(gomoku(t, variant, cells), Neural()).evaluate()
		for step := range 7 { // Alternating these two reflections reaches all eight symmetries.
			for i, c := range cells {
				cells[i] = [...]engine.Cell{{Row: c.Col, Col: c.Row}, {Row: 14 - c.Row, Col: c.Col}}[step%2]
			}
			if got := NewPosition(gomoku(t, variant, cells), Neural()).evaluate(); got != want {
				t.Errorf("%v after %v: got %d, want %d", variant, cells, got, want)
			}
		}
	}
}

func TestProofTriesUnseenCellsLast(t *testing.T) {
	p := NewPosition(gomoku(t, engine.Freestyle, middleGame), Neural())
	moves := sortMoves(p.appendMoves(nil, true), fixedRand())
	for rank, m := range moves {
		if seen, want := p.cells[m.cell].threats != 0, rank < p.candidates.count(); seen != want {
			t.Fatalf("move %d of %d is %v: extends a line = %t, want %t", rank, len(moves), m.cell, seen, want)
		}
	}
}

// Hard's strength must not change, so this pins the search that it uses.
func TestLinearSearchIsUnchanged(t *testing.T) {
	for variant, want := range map[engine.Variant]Result{
		engine.Freestyle: {Move: engine.Cell{Row: 4, Col: 5}, Score: 274, Depth: 14, Nodes: 20000},
		engine.Exact:     {Move: engine.Cell{Row: 4, Col: 5}, Score: 224, Depth: 14, Nodes: 20000},
		engine.Renju:     {Move: engine.Cell{Row: 4, Col: 5}, Score: 190, Depth: 14, Nodes: 20000},
	} {
		if got := searchNodes(t, gomoku(t, variant, middleGame), Linear(), 20_000); got != want {
			t.Errorf("%v: got %+v, want %+v", variant, got, want)
		}
	}
	s := NewSearcher(t.Context(), NewPosition(gomoku(t, engine.Freestyle, middleGame), Linear()), Limits{}, fixedRand())
	defer s.Close()
	if got := s.Best(false).Nodes; got < 500 {
		t.Errorf("with no time: got %d nodes, want at least the 500 that Hard searches", got)
	}
}

// BenchmarkSearch measures the speed of the search. GODEBUG=cpu.avx2=off selects the network's plain Go code.
func BenchmarkSearch(b *testing.B) {
	for name, model := range map[string]Model{"linear": Linear(), "network": Neural()} {
		b.Run(name, func(b *testing.B) {
			nodes := 0
			for b.Loop() {
				nodes += searchNodes(b, gomoku(b, engine.Freestyle, middleGame), model, 200_000).Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}
