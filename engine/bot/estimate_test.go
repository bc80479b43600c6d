package bot_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

func TestEstimate(t *testing.T) {
	gomoku := engine.Rules{Size: 15, WinLength: 5}
	for _, c := range []struct {
		name  string
		rules engine.Rules
		cells []engine.Cell
		want  float64
	}{
		{"a solved draw", engine.Rules{}, []engine.Cell{{Row: 1, Col: 1}}, 0.5},
		{"a solved win", engine.Rules{}, []engine.Cell{{Row: 1, Col: 1}, {Col: 1}}, 1},
		{"an open three for O", gomoku, []engine.Cell{
			{}, {Row: 7, Col: 6}, {Col: 14}, {Row: 7, Col: 7}, {Row: 14}, {Row: 7, Col: 8}, {Row: 14, Col: 14},
		}, 0},
	} {
		game, err := engine.Arrange(c.rules, c.cells)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := bot.Estimate(t.Context(), game, 100); err != nil || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, %v; want %v", c.name, got, err, c.want)
		}
		canceled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := bot.Estimate(canceled, game, math.MaxInt32); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want %v", c.name, err, context.Canceled)
		}
	}
}

func TestIsBalanced(t *testing.T) {
	draw := []engine.Cell{{Row: 1, Col: 1}}
	win := []engine.Cell{{Row: 1, Col: 1}, {Col: 1}}
	lenient := bot.BalanceCheck{Nodes: 100, Tolerance: 0.5}
	strict := bot.BalanceCheck{Nodes: 100, Tolerance: 0}
	corrected := bot.BalanceCheck{Nodes: 100, Tolerance: 0, Correction: -0.5}
	for _, c := range []struct {
		name   string
		cells  []engine.Cell
		checks []bot.BalanceCheck
		want   bool
	}{
		{"a draw with both checks", draw, []bot.BalanceCheck{lenient, strict}, true},
		{"a win with the lenient check", win, []bot.BalanceCheck{lenient}, true},
		{"a win with both checks", win, []bot.BalanceCheck{lenient, strict}, false},
		{"a draw with a correction", draw, []bot.BalanceCheck{corrected}, false},
		{"a win with a correction", win, []bot.BalanceCheck{corrected}, true},
	} {
		game, err := engine.Arrange(engine.Rules{}, c.cells)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := bot.IsBalanced(t.Context(), game, c.checks); err != nil || got != c.want {
			t.Errorf("%s: got %v, %v; want %v", c.name, got, err, c.want)
		}
	}
}
