package bot_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

var gomoku = engine.Rules{Size: 15, WinLength: 5}

// fastPlayer returns a player that does only the minimum amount of search, so that
// its moves do not depend on the speed of the machine.
func fastPlayer(level bot.Level, seed uint64) bot.Player {
	return bot.Player{Level: level, ThinkTime: -1, Rand: rand.New(rand.NewPCG(seed, uint64(level)))}
}

func gameAfter(t testing.TB, rules engine.Rules, moves string) *engine.Game {
	t.Helper()
	g, err := engine.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		c, err := engine.ParseCell(text)
		if err := errors.Join(err, g.Play(g.Turn(), c)); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// playMove plays p's move in g and returns it.
func playMove(t testing.TB, p bot.Player, g *engine.Game) engine.Cell {
	t.Helper()
	c, err := p.Move(t.Context(), g)
	if err := errors.Join(err, g.Play(g.Turn(), c)); err != nil {
		t.Fatalf("after %v: %v", g.Moves(), err)
	}
	return c
}

func TestTactics(t *testing.T) {
	for _, tt := range []struct {
		name  string
		level bot.Level
		rules engine.Rules
		moves string
		want  string
	}{
		{"wins rather than blocks", bot.Medium, engine.Rules{}, "a1 b1 a2 b2", "a3"},
		{"blocks", bot.Medium, gomoku, "h4 h3 h5 a1 h6 a3 h7", "h8"},
		{"answers an open three", bot.Hard, gomoku, "h7 c3 h8 m13 h9", "h6 h10"},
		{
			"wins because X is forbidden to block",
			bot.Hard, engine.Rules{Variant: engine.Renju}, "h6 d4 h7 e5 f8 f6 g8 a15 c3", "g7",
		},
		{"answers a split three", bot.Hard, gomoku, "e5 c12 f6 m3 h8", "d4 g7 i9"},
	} {
		for seed := range uint64(10) {
			got := playMove(t, fastPlayer(tt.level, seed), gameAfter(t, tt.rules, tt.moves))
			if !slices.Contains(strings.Fields(tt.want), got.String()) {
				t.Errorf("%s, seed %d: got %v, want one of %s", tt.name, seed, got, tt.want)
			}
		}
	}
}

// After the moves in vcfPosition, O has an open three, so X can win only by VCF (victory by continuous fours).
const vcfPosition = "c3 c2 c4 b6 c5 n10 d6 n11 e6 a15 f3 o1 f4 n12"

func TestHardFindsVCF(t *testing.T) {
	for seed := range uint64(5) {
		g := gameAfter(t, gomoku, vcfPosition)
		for g.Status() == engine.InProgress {
			playMove(t, fastPlayer(bot.Hard, seed), g)
		}
		if length := g.MoveCount() - len(strings.Fields(vcfPosition)); g.Status() != engine.XWon || length < 5 {
			t.Errorf("seed %d: got %v after %v, want X to win in 5 or more plies", seed, g.Status(), g.Moves())
		}
	}
}

func TestExpertOpensNearTheCenter(t *testing.T) {
	for _, size := range []int{9, 15, 20} {
		for seed := range uint64(5) {
			got := playMove(t, fastPlayer(bot.Expert, seed), gameAfter(t, engine.Rules{Size: size, WinLength: 5}, ""))
			if min(got.Row, got.Col) < size/2-3 || max(got.Row, got.Col) > size/2+3 {
				t.Errorf("on %dx%[1]d: got %v, want a cell within three of the center", size, got)
			}
		}
	}
}

// Each search stops when it finds the win, so this test is fast although the think time is an hour.
func TestExpertPlaysOutWinOnSeveralThreads(t *testing.T) {
	g := gameAfter(t, gomoku, vcfPosition)
	for g.Status() == engine.InProgress {
		playMove(t, bot.Player{Level: bot.Expert, ThinkTime: time.Hour, Threads: 4}, g)
	}
	if g.Status() != engine.XWon {
		t.Errorf("got %v after %v, want X to win", g.Status(), g.Moves())
	}
}

func TestEveryLevelFinishesAnyGame(t *testing.T) {
	for _, rules := range []engine.Rules{
		{Size: 1}, {Size: 2}, {Size: 5, WinLength: 1}, {Size: 64, WinLength: 2}, {Size: 7}, {Size: 64, WinLength: 4},
		{Size: 4, WinLength: 1, Variant: engine.Exact},
		{Size: 9, WinLength: 5, Variant: engine.Exact},
		{Size: 9, WinLength: 7, Variant: engine.Exact},
		{Size: 5, Variant: engine.Renju},
		{Size: 9, Variant: engine.Renju},
		{Size: 9, Variant: engine.Renju, First: engine.O},
	} {
		for level := bot.Easy; level <= bot.Expert; level++ {
			g, p := gameAfter(t, rules, ""), fastPlayer(level, 1)
			for g.Status() == engine.InProgress {
				playMove(t, p, g)
			}
			if _, err := p.Move(t.Context(), g); !errors.Is(err, engine.ErrGameOver) {
				t.Errorf("%v in a finished game: got %v, want ErrGameOver", level, err)
			}
		}
	}
}

func TestEqualMovesVary(t *testing.T) {
	openings := map[engine.Cell]bool{}
	for seed := range uint64(100) {
		openings[playMove(t, fastPlayer(bot.Hard, seed), new(engine.Game))] = true
	}
	if len(openings) != 9 {
		t.Errorf("got first moves %v, want all 9 cells, because each of them draws", openings)
	}
}

func TestTooLargeBoardAndCanceledContext(t *testing.T) {
	tooLarge := gameAfter(t, engine.Rules{Size: 65}, "")
	if _, err := (bot.Player{}).Move(t.Context(), tooLarge); !errors.Is(err, bot.ErrTooLarge) {
		t.Errorf("on 65×65: got %v, want ErrTooLarge", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := gameAfter(t, gomoku, "h8 h9")
	_, moveErr := bot.Player{ThinkTime: time.Hour}.Move(ctx, g)
	_, solveErr := bot.Solve(ctx, g)
	if !errors.Is(moveErr, context.Canceled) || !errors.Is(solveErr, context.Canceled) {
		t.Errorf("got %v from Move and %v from Solve, want context.Canceled", moveErr, solveErr)
	}
}

// BenchmarkMove reports Expert's longest time for one move in the first 30 moves of a self-play game.
func BenchmarkMove(b *testing.B) {
	for _, rules := range []engine.Rules{
		{Size: 3}, {Size: 5, WinLength: 4}, gomoku, {Size: 64, WinLength: 5}, {Size: 64, WinLength: 32}, {Size: 64},
	} {
		b.Run(fmt.Sprintf("%d/%d", rules.Size, rules.WinLength), func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				for g := gameAfter(b, rules, ""); g.Status() == engine.InProgress && g.MoveCount() < 30; {
					start := time.Now()
					playMove(b, bot.Player{Level: bot.Expert}, g)
					longest = max(longest, time.Since(start))
				}
			}
			b.ReportMetric(longest.Seconds()*1000, "ms/longest-move")
		})
	}
}
