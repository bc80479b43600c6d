//go:build !race

// These tests are excluded from race builds, because their searches are long and share no state.

package openings_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/engine/bot/internal/openings"
)

var variants = []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}

func TestBookHasDistinctLegalPositions(t *testing.T) {
	for _, variant := range variants {
		rules := engine.Rules{Size: 15, WinLength: 5, Variant: variant}
		keys := map[openings.Key]bool{}
		for _, stones := range openings.Book(rules) {
			if _, err := engine.Arrange(rules, stones); err != nil || len(stones) != 3 {
				t.Fatalf("%v: got %v, %v, want three legal stones", variant, stones, err)
			}
			keys[openings.KeyOf(stones)] = true
		}
		if total := len(openings.Book(rules)); total < 32 || len(keys) != total {
			t.Errorf("%v: got %d positions, %d distinct, want 32 or more, all distinct", variant, total, len(keys))
		}
	}
}

func TestBookCoversOnlyFiveInARowOnLargeBoards(t *testing.T) {
	for _, rules := range []engine.Rules{{Size: 14, WinLength: 5}, {Size: 15, WinLength: 4}, {Size: 15, WinLength: 6}} {
		if got := openings.Book(rules); got != nil {
			t.Errorf("%+v: got %d positions, want none", rules, len(got))
		}
	}
}

// If a change to the evaluation makes this test fail, generate the book again with ./fill.
func TestBookIsBalancedInEveryOrientationAndOnLargerBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, variant := range variants {
		for _, size := range []int{15, 20, 64} {
			rules := engine.Rules{Size: size, WinLength: 5, Variant: variant}
			book := openings.Book(rules)
			var total float64
			for _, stones := range book {
				game, err := engine.Arrange(rules, openings.Reoriented(stones, size, random))
				if err != nil {
					t.Fatal(err)
				}
				share, err := bot.Estimate(t.Context(), game, 1000)
				if err != nil {
					t.Fatal(err)
				}
				total += math.Abs(share - 0.5)
			}
			mean := total / float64(len(book))
			t.Logf("%v on %dx%[2]d: the mean lead is %.3f", variant, size, mean)
			if mean > 0.07 {
				t.Errorf("%v on %dx%[2]d: got a mean lead of %.3f, want at most 0.07", variant, size, mean)
			}
		}
	}
}

func TestReorientedGivesAllSymmetries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var got []string
	for range 100 {
		got = append(got, fmt.Sprint(openings.Reoriented([]engine.Cell{{Row: 0, Col: 1}}, 9, random)[0]))
	}
	slices.Sort(got)
	got = slices.Compact(got)
	if want := []string{"a2", "a8", "b1", "b9", "h1", "h9", "i2", "i8"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeyIgnoresOrderAndReflectionButNotSides(t *testing.T) {
	a, b, c := engine.Cell{Row: 0, Col: 1}, engine.Cell{Row: 2, Col: 5}, engine.Cell{Row: 7, Col: 3}
	key := openings.KeyOf([]engine.Cell{a, b, c})
	reflectedAndReordered := []engine.Cell{{Row: 3, Col: 7}, {Row: 5, Col: 2}, {Row: 1, Col: 0}}
	if got := openings.KeyOf(reflectedAndReordered); got != key {
		t.Errorf("reflected and reordered: got %v, want %v", got, key)
	}
	if got := openings.KeyOf([]engine.Cell{b, a, c}); got == key {
		t.Errorf("with two stones exchanged between the sides: got the same key %v", got)
	}
}
