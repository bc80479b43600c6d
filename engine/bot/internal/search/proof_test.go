package search

import (
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

func prove(t *testing.T, g *engine.Game, model Model, nodes, threads int) Result {
	limits := nodeLimit(nodes)
	limits.Threads = threads
	s := NewSearcher(t.Context(), NewPosition(g, model), limits, fixedRand())
	defer s.Close()
	return s.Prove()
}

// firstProvedWin plays likely moves until a short search with the network proves a win. It returns nil if that does
// not happen.
func firstProvedWin(t *testing.T, rules engine.Rules, random *rand.Rand) *engine.Game {
	g, err := engine.Arrange(rules, []engine.Cell{{Row: 4, Col: 4}})
	if err != nil {
		t.Fatal(err)
	}
	for g.Status() == engine.InProgress {
		if prove(t, g, Neural(), 100, 1).Wins() {
			return g
		}
		_ = g.Play(g.Turn(), NewPosition(g, Linear()).LikelyMove(6, true, random))
	}
	return nil
}

// A win that the network proves, with one thread or several, must survive every legal defense. The engine lists the
// defenses, and the linear model checks each of them.
func TestProvedWinSurvivesEveryDefense(t *testing.T) {
	checked := 0
	for n := range 12 {
		random := rand.New(rand.NewPCG(uint64(n), 0))
		g := firstProvedWin(t, engine.Rules{Size: 11, WinLength: 5, Variant: allVariants[n%3]}, random)
		if g == nil {
			continue
		}
		threads := 1 + 2*(n%2)
		found := prove(t, g, Neural(), 50_000, threads)
		if err := g.Play(g.Turn(), found.Move); err != nil || !found.Wins() {
			t.Fatalf("%d threads after %v: got %+v, %v, want a winning move", threads, g.Moves(), found, err)
		}
		for _, defense := range emptyCells(g, random) {
			after := g.Clone()
			if after.Play(g.Turn(), defense) != nil {
				continue
			}
			checked++
			if after.Status() != engine.InProgress || !prove(t, after, Linear(), 500_000, 1).Wins() {
				t.Fatalf("%+v after %v: the win is not confirmed", g.Rules(), after.Moves())
			}
		}
	}
	if checked < 400 {
		t.Errorf("checked %d defenses, want at least 400", checked)
	}
}
