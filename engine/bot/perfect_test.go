//go:build !race

// These tests are excluded from race builds, because their searches are long and share no state.

package bot_test

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// symmetries returns the eight rotations and reflections of a board of up to 4×4.
func symmetries(g *engine.Game) (views [8][16]engine.Mark) {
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

// againstEveryLine plays Hard as one side against every possible move of the other side, and calls
// ended with each finished game. Symmetric positions are visited only once.
func againstEveryLine(t *testing.T, rules engine.Rules, hard engine.Mark, seed uint64, ended func(*engine.Game)) {
	player, seen := fastPlayer(bot.Hard, seed), map[[16]engine.Mark]bool{}
	var walk func(*engine.Game)
	walk = func(g *engine.Game) {
		views := symmetries(g)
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
			playMove(t, player, g)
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
	walk(gameAfter(t, rules, ""))
}

func TestHardNeverLoses(t *testing.T) {
	for size, seeds := range map[int]uint64{3: 10, 4: 1} {
		for _, hard := range []engine.Mark{engine.X, engine.O} {
			t.Run(fmt.Sprint(size, hard), func(t *testing.T) {
				if size == 4 && testing.Short() {
					t.Skip("slow: run make test-all") // The Makefile selects this test by name.
				}
				t.Parallel()
				for seed := range seeds {
					againstEveryLine(t, engine.Rules{Size: size}, hard, seed, func(g *engine.Game) {
						if g.Status().Winner() == hard.Opponent() {
							t.Fatalf("seed %d: Hard lost after %v", seed, g.Moves())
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
				t.Fatalf("seed %d, after %v: got %v, want X won", seed, g.Moves(), g.Status())
			}
		})
	}
}

func TestSolveMatchesPublishedResults(t *testing.T) {
	for rules, want := range map[engine.Rules]engine.Status{
		{Size: 3}:                                engine.Draw,
		{Size: 4, WinLength: 3}:                  engine.XWon,
		{Size: 4, WinLength: 3, First: engine.O}: engine.OWon,
		{Size: 5, WinLength: 3}:                  engine.XWon,
		{Size: 4}:                                engine.Draw,
		{Size: 5, WinLength: 4}:                  engine.Draw,
		{Size: 6, WinLength: 4}:                  engine.XWon,
	} {
		if got, err := bot.Solve(t.Context(), gameAfter(t, rules, "")); got != want || err != nil {
			t.Errorf("%+v: got %v, %v, want %v", rules, got, err, want)
		}
	}
	if got, _ := bot.Solve(t.Context(), gameAfter(t, engine.Rules{}, "a1 a2 b2")); got != engine.XWon {
		t.Errorf("after a1 a2 b2: got %v, want X won", got)
	}
}
