package bot_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// minimax returns the result of g with perfect play, by a brute-force search that uses only package engine.
func minimax(g *engine.Game) engine.Status {
	if g.Status() != engine.InProgress {
		return g.Status()
	}
	size, best := g.Rules().Size, engine.InProgress
	for i := range size * size {
		c := engine.Cell{Row: i / size, Col: i % size}
		if g.At(c) != engine.None {
			continue
		}
		if after := g.Clone(); after.Play(g.Turn(), c) == nil {
			if end := minimax(after); end.Winner() == g.Turn() {
				return end
			} else if best != engine.Draw {
				best = end
			}
		}
	}
	return best
}

// endgame returns a random unfinished position with six empty cells, or nil if it cannot reach one.
func endgame(t *testing.T, rules engine.Rules, random *rand.Rand) *engine.Game {
	g, cells := gameAfter(t, rules, ""), rules.Size*rules.Size
	for tries := 0; g.MoveCount() < cells-6; tries++ {
		after := g.Clone()
		c := engine.Cell{Row: random.IntN(rules.Size), Col: random.IntN(rules.Size)}
		if after.Play(g.Turn(), c) == nil && after.Status() == engine.InProgress {
			g = after
		} else if tries > 20*cells {
			return nil
		}
	}
	return g
}

func TestProofsMatchMinimax(t *testing.T) {
	ends := map[engine.Status]int{}
	for _, rules := range []engine.Rules{
		{Size: 3}, {Size: 5, WinLength: 4}, {Size: 6, WinLength: 4, Variant: engine.Exact},
		{Size: 8, WinLength: 5}, {Size: 8, WinLength: 5, Variant: engine.Exact}, {Size: 8, Variant: engine.Renju},
		{Size: 9, WinLength: 5}, {Size: 9, WinLength: 5, Variant: engine.Exact}, {Size: 9, Variant: engine.Renju},
	} {
		for seed := range uint64(25) {
			g := endgame(t, rules, rand.New(rand.NewPCG(seed, 0)))
			if g == nil {
				continue
			}
			want := minimax(g)
			ends[want]++
			a, err := bot.Analyze(t.Context(), g, -1)
			if err != nil || a.Proved != want && a.Proved != engine.InProgress {
				t.Fatalf("%+v after %v: got %+v, %v, want %v", rules, g.Moves(), a, err, want)
			}
			if err := g.Play(a.Line[0].Mark, a.Line[0].Cell); err != nil || a.Proved == want && minimax(g) != want {
				t.Fatalf("%+v: the last move of %v is illegal or changes the result %v (error: %v)",
					rules, g.Moves(), want, err)
			}
		}
	}
	if min(ends[engine.XWon], ends[engine.OWon], ends[engine.Draw]) < 10 {
		t.Errorf("covered these results: %v, want at least 10 of each", ends)
	}
}

func TestAnalyzeReturnsCompleteWinningLine(t *testing.T) {
	// The search stops when it has proved the win, so the long think time only makes the result certain.
	for _, analyzer := range []bot.Analyzer{{ThinkTime: -1}, {ThinkTime: time.Hour, Threads: 4}} {
		g := gameAfter(t, gomoku, vcfPosition)
		a, err := analyzer.Analyze(t.Context(), g)
		for _, m := range a.Line {
			if err := g.Play(m.Mark, m.Cell); err != nil {
				t.Fatal(err)
			}
		}
		if err != nil || a.Proved != engine.XWon || a.XShare != 1 || g.Status() != engine.XWon {
			t.Errorf("%+v: got %+v, %v, ending in %q, want a proven win for X", analyzer, a, err, g.Status())
		}
	}
}

func TestUnprovenScoreIsBelowOne(t *testing.T) {
	a, err := bot.Analyze(t.Context(), gameAfter(t, gomoku, "h8 a1"), -1)
	if err != nil || a.Proved != engine.InProgress || a.XShare <= 0.5 || a.XShare >= 1 {
		t.Errorf("got %+v, %v, want an unproven XShare between 0.5 and 1", a, err)
	}
}

func TestBoardSizeHasLittleEffectOnEvaluation(t *testing.T) {
	share := func(size int) float64 {
		mid := size / 2
		cells := []engine.Cell{{Row: mid, Col: mid}, {Row: mid, Col: mid + 1}, {Row: mid + 3, Col: mid - 2}}
		g, _ := engine.Arrange(engine.Rules{Size: size, WinLength: 5}, cells)
		a, err := bot.Analyze(t.Context(), g, -1)
		if err != nil {
			t.Fatal(err)
		}
		return a.XShare
	}
	if small, large := share(19), share(64); math.Abs(small-large) > 0.05 {
		t.Errorf("got XShare %.2f on 19×19 and %.2f on 64×64, want a difference of at most 0.05", small, large)
	}
}
