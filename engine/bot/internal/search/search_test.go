package search

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

var testRules = []engine.Rules{
	{Size: 3},
	{Size: 6, WinLength: 4},
	{Size: 6, WinLength: 3, Variant: engine.Exact},
	{Size: 9, WinLength: 5},
	{Size: 9, WinLength: 5, Variant: engine.Exact},
	{Size: 9, Variant: engine.Renju},
	{Size: 8, WinLength: 7},
	{Size: 9, WinLength: 7, Variant: engine.Exact},
}

// emptyCells returns the empty cells of g in random order.
func emptyCells(g *engine.Game, random *rand.Rand) (cells []engine.Cell) {
	size := g.Rules().Size
	for _, i := range random.Perm(size * size) {
		if c := (engine.Cell{Row: i / size, Col: i % size}); g.At(c) == engine.None {
			cells = append(cells, c)
		}
	}
	return cells
}

// modelFor returns the network for odd numbers, if it supports the rules, and otherwise the linear model.
func modelFor(rules engine.Rules, n uint64) Model {
	if n%2 == 1 && (rules.WinLength == NeuralWinLength || rules.Variant == engine.Renju) {
		return Neural()
	}
	return Linear()
}

func haveSameState(a, b *Position) bool {
	sameThreats := a.hash == b.hash && a.counts == b.counts && slices.Equal(a.sets, b.sets)
	sameMoves := slices.Equal(a.appendMoves(nil, false), b.appendMoves(nil, false))
	return sameThreats && sameMoves && a.evaluate() == b.evaluate()
}

func TestPositionMatchesEngine(t *testing.T) {
	for _, rules := range testRules {
		for seed := range uint64(8) {
			random := rand.New(rand.NewPCG(seed, 0))
			g, _ := engine.New(rules)
			p := NewPosition(g, modelFor(rules, seed))
			for g.Status() == engine.InProgress {
				var move engine.Cell
				for _, c := range emptyCells(g, random) {
					at, after := p.cellAt(c.Row, c.Col), g.Clone()
					legal := after.Play(g.Turn(), c) == nil
					if got := p.allowed(at, p.turn); got != legal {
						t.Fatalf("%+v after %v: allowed(%v) = %t, want %t", rules, g.Moves(), c, got, legal)
					}
					wins := after.Status().Winner() != engine.None
					if got := p.threat(at, p.turn) == makesFive; got != wins {
						t.Fatalf("%+v after %v: %v makes five: got %t, want %t", rules, g.Moves(), c, got, wins)
					}
					if legal {
						move = c
						p.play(at)
						if random.IntN(4) == 0 {
							p.evaluate()
						}
						p.undo()
					}
				}
				// Skipping some positions makes the network catch up with several moves at once.
				if random.IntN(2) == 0 && !haveSameState(p, NewPosition(g, p.model)) {
					t.Fatalf("%+v after %v: incremental state differs from that of a new position", rules, g.Moves())
				}
				_ = g.Play(g.Turn(), move)
				p.play(p.cellAt(move.Row, move.Col))
			}
		}
	}
}

func TestSearchDoesNotAllocate(t *testing.T) {
	for _, rules := range testRules {
		g, _ := engine.Arrange(rules, []engine.Cell{{Row: 2, Col: 2}, {Row: 1, Col: 2}})
		limits := Limits{Time: time.Hour, Nodes: 2000}
		s := NewSearcher(t.Context(), NewPosition(g, modelFor(rules, 1)), limits, rand.New(rand.NewPCG(1, 0)))
		// The first run, which is not counted, grows the stacks. The others repeat the same search.
		allocations := testing.AllocsPerRun(3, func() {
			s.table.reset(len(s.table.slots))
			s.root = s.position.appendMoves(s.root[:0], false)
			s.SetLimits(limits)
			s.Best(false)
		})
		if s.Close(); allocations != 0 {
			t.Errorf("%+v: got %v allocations, want 0", rules, allocations)
		}
	}
}
