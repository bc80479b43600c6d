//go:build !race

// These searches are long and share nothing, so the race detector is spared them.

package bot_test

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// images returns a board of up to 4×4, turned and mirrored in all eight ways.
func images(g *engine.Game) (views [8][16]engine.Mark) {
	last := g.Rules().Size - 1
	for _, m := range g.Moves() {
		row, col := m.Cell.Row, m.Cell.Col
		for turn := range 4 {
			views[turn][row*4+col], views[4+turn][col*4+row] = m.Mark, m.Mark
			row, col = col, last-row
		}
	}
	return views
}

// againstEveryLine plays Hard as one side against every move of the other, and
// passes on each way in which that ends. Mirror images count as one position.
func againstEveryLine(t *testing.T, rules engine.Rules, hard engine.Mark, seed uint64, ended func(*engine.Game)) {
	player, seen := hurried(bot.Hard, seed), map[[16]engine.Mark]bool{}
	var walk func(*engine.Game)
	walk = func(g *engine.Game) {
		views := images(g)
		if seen[views[0]] {
			return
		}
		for _, view := range views {
			seen[view] = true
		}
		switch g.Turn() {
		case engine.None:
			ended(g)
		case hard:
			advance(t, player, g)
			walk(g)
		default:
			for i := range 16 {
				if c := (engine.Cell{Row: i / 4, Col: i % 4}); g.Check(g.Turn(), c) == nil {
					next := g.Clone()
					_ = next.Play(g.Turn(), c)
					walk(next)
				}
			}
		}
	}
	walk(played(t, rules, ""))
}

func TestHardNeverLoses(t *testing.T) {
	for size, seeds := range map[int]uint64{3: 10, 4: 1} {
		for _, hard := range []engine.Mark{engine.X, engine.O} {
			t.Run(fmt.Sprint(size, hard), func(t *testing.T) {
				if size == 4 && testing.Short() {
					t.Skip("slow: run make test-all") // The Makefile names this test.
				}
				t.Parallel()
				for seed := range seeds {
					againstEveryLine(t, engine.Rules{Size: size}, hard, seed, func(g *engine.Game) {
						if g.Status().Winner() == hard.Opponent() {
							t.Fatalf("seed %d lost: %v", seed, g.Moves())
						}
					})
				}
			})
		}
	}
}

func TestHardWinsThreeInARowOnFourByFour(t *testing.T) {
	for seed := range uint64(10) {
		againstEveryLine(t, engine.Rules{Size: 4, WinLength: 3}, engine.X, seed, func(g *engine.Game) {
			if g.Status() != engine.XWon {
				t.Fatalf("seed %d: %v after %v", seed, g.Status(), g.Moves())
			}
		})
	}
}

func TestSolveFindsThePublishedValues(t *testing.T) {
	for rules, want := range map[engine.Rules]engine.Status{
		{Size: 3}:                                engine.Draw,
		{Size: 4, WinLength: 3}:                  engine.XWon,
		{Size: 4, WinLength: 3, First: engine.O}: engine.OWon,
		{Size: 5, WinLength: 3}:                  engine.XWon,
		{Size: 4}:                                engine.Draw,
		{Size: 5, WinLength: 4}:                  engine.Draw,
		{Size: 6, WinLength: 4}:                  engine.XWon,
	} {
		if got, err := bot.Solve(t.Context(), played(t, rules, "")); got != want || err != nil {
			t.Errorf("%+v: %v, %v, want %v", rules, got, err, want)
		}
	}
	if got, _ := bot.Solve(t.Context(), played(t, engine.Rules{}, "a1 a2 b2")); got != engine.XWon {
		t.Errorf("a position lost for O: %v", got)
	}
}
