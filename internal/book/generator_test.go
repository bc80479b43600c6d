package book_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var gomoku = engine.Rules{Size: 15, WinLength: 5}

func generate(t testing.TB, rules engine.Rules, seed uint64, have [][]engine.Cell, count int) [][]engine.Cell {
	t.Helper()
	return must.Do(book.NewGenerator(rules, seed).Extend(t.Context(), have, count))(t)
}

func mustMatch(t *testing.T, what string, got, want [][]engine.Cell) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// canonical returns the same text for openings that differ only by a symmetry of the board or in move order.
func canonical(opening []engine.Cell, size int) string {
	var forms []string
	for symmetry := range 8 {
		var marks []string
		for i, c := range opening {
			if symmetry&1 != 0 {
				c.Row = size - 1 - c.Row
			}
			if symmetry&2 != 0 {
				c.Col = size - 1 - c.Col
			}
			if symmetry&4 != 0 {
				c.Row, c.Col = c.Col, c.Row
			}
			marks = append(marks, fmt.Sprint(i%2, c))
		}
		slices.Sort(marks)
		forms = append(forms, fmt.Sprint(marks))
	}
	return slices.Min(forms)
}

func mustBeDistinct(t *testing.T, openings [][]engine.Cell, size int) {
	t.Helper()
	seen := map[string]bool{}
	for _, opening := range openings {
		position := canonical(opening, size)
		if seen[position] {
			t.Fatalf("opening %v repeats an earlier position", opening)
		}
		seen[position] = true
	}
}

func play(t *testing.T, rules engine.Rules, opening []engine.Cell) *engine.Game {
	t.Helper()
	game := must.Do(engine.New(rules))(t)
	for _, c := range opening {
		must.NoError(t, game.Play(game.Turn(), c))
	}
	return game
}

// A change to these values means that a published seed gives different openings, which belongs in the changelog.
func TestGeneratedOpeningsArePinned(t *testing.T) {
	must.Equal(t, "gomoku", fmt.Sprint(generate(t, gomoku, 1, nil, 4)),
		"[[j8 f8 g11] [h6 h8 j11] [f8 e7 j10] [h7 f9 h11]]")
	renju := engine.Rules{Variant: engine.Renju}
	must.Equal(t, "renju", fmt.Sprint(generate(t, renju, 2, nil, 4)),
		"[[k7 g11 f8 j10] [i7 h8 j10] [k8 i10 k11] [j8 h8 e7 f10]]")
	small := engine.Rules{Size: 5, WinLength: 4}
	must.Equal(t, "5x5", fmt.Sprint(generate(t, small, 3, nil, 4)),
		"[[e3 a4] [e1 b4] [a1 b4] [d5 e5 e4]]")
}

func TestGeneratorForAnyRules(t *testing.T) {
	const wanted = 60
	for _, c := range []struct {
		rules engine.Rules
		want  book.Supply
	}{
		{engine.Rules{Size: 1}, book.Supply{}},
		{engine.Rules{Size: 2}, book.Supply{Count: 3}},
		{engine.Rules{Size: 15, WinLength: 1}, book.Supply{}},
		{engine.Rules{Size: 15, WinLength: 2}, book.Supply{Count: wanted}},
		{engine.Rules{}, book.Supply{Count: 47, Fair: true}},
		{engine.Rules{Size: 4}, book.Supply{Count: wanted, Fair: true}},
		{engine.Rules{Size: 4, WinLength: 3}, book.Supply{Count: wanted}},
		{engine.Rules{Size: 5, Variant: engine.Renju}, book.Supply{Count: wanted, Fair: true}},
		{engine.Rules{Size: 15, WinLength: 3}, book.Supply{Count: wanted}},
		{engine.Rules{Size: 15, WinLength: 4}, book.Supply{Count: wanted}},
		{engine.Rules{Size: 20, WinLength: 5, Variant: engine.Exact}, book.Supply{Count: wanted, Fair: true}},
		{engine.Rules{Size: 101, WinLength: 6}, book.Supply{Count: wanted, Fair: true}},
		{engine.Rules{Size: engine.MaxSize}, book.Supply{Count: wanted, Fair: true}},
	} {
		t.Run(fmt.Sprint(c.rules), func(t *testing.T) {
			g := book.NewGenerator(c.rules, 1)
			must.Equal(t, "the supply", must.Do(g.Survey(t.Context(), wanted))(t), c.want)
			openings := must.Do(g.Extend(t.Context(), nil, wanted))(t)
			must.Equal(t, "the number of openings", len(openings), c.want.Count)
			size := play(t, c.rules, nil).Rules().Size
			mustBeDistinct(t, openings, size)
			for _, opening := range openings {
				must.Equal(t, fmt.Sprint(opening), play(t, c.rules, opening).Status(), engine.InProgress)
				for _, cell := range opening {
					if max(cell.Row, cell.Col) > size/2+3 || min(cell.Row, cell.Col) < size/2-3 {
						t.Errorf("opening %v is far from the center", opening)
					}
				}
			}
		})
	}
}

func TestClassicOpeningsAreAllTheShortDraws(t *testing.T) {
	draws := map[string]bool{}
	var visit func(opening []engine.Cell)
	visit = func(opening []engine.Cell) {
		game := play(t, engine.Rules{}, opening)
		if len(opening) > 0 && must.Do(bot.Solve(t.Context(), game))(t) == engine.Draw {
			draws[canonical(opening, 3)] = true
		}
		for i := range 9 {
			if c := (engine.Cell{Row: i / 3, Col: i % 3}); len(opening) < 4 && game.At(c) == engine.None {
				visit(append(opening, c))
			}
		}
	}
	visit(nil)
	openings := generate(t, engine.Rules{}, 7, nil, math.MaxInt)
	got := map[string]bool{}
	for _, opening := range openings {
		got[canonical(opening, 3)] = true
	}
	if diff := cmp.Diff(draws, got); diff != "" {
		t.Errorf("positions (-want +got):\n%s", diff)
	}
	must.Equal(t, "openings after the last", len(generate(t, engine.Rules{}, 7, openings, 1)), 0)
}

func TestSurveyEstimatesTheSupply(t *testing.T) {
	g := book.NewGenerator(engine.Rules{Size: 4}, 1)
	estimate := must.Do(g.Survey(t.Context(), math.MaxInt))(t).Count
	openings := must.Do(g.Extend(t.Context(), nil, math.MaxInt))(t)
	mustBeDistinct(t, openings, 4)
	if math.Abs(float64(estimate)/float64(len(openings))-1) > 0.1 {
		t.Errorf("got an estimate of %d for %d openings on 4x4", estimate, len(openings))
	}
	supply := must.Do(book.NewGenerator(gomoku, 1).Survey(t.Context(), 500_000))(t)
	must.Equal(t, "the supply for gomoku", supply, book.Supply{Count: 500_000, Fair: true})
}

func TestSequenceDoesNotDependOnHowItIsRequested(t *testing.T) {
	for rules, count := range map[engine.Rules]int{gomoku: 12, {}: 47, {Size: 4}: 2000} {
		want := generate(t, rules, 5, nil, count)
		g := book.NewGenerator(rules, 5)
		var have [][]engine.Cell
		for range count {
			have = append(have, must.Do(g.Extend(t.Context(), have, 1))(t)...)
		}
		mustMatch(t, "one at a time", have, want)
		mustMatch(t, "requested again", must.Do(g.Extend(t.Context(), have[:2], 3))(t), want[2:5])
		mustMatch(t, "resumed", generate(t, rules, 5, want[:count-4], 4), want[count-4:])
	}
}

func TestExtendAvoidsOpeningsFromAnotherSeed(t *testing.T) {
	other := generate(t, engine.Rules{}, 1, nil, 20)
	all := slices.Concat(other, generate(t, engine.Rules{}, 2, other, 100))
	must.Equal(t, "the number of openings", len(all), 47)
	mustBeDistinct(t, all, 3)
	mustMatch(t, "resumed", generate(t, engine.Rules{}, 2, all[:30], 100), all[30:])

	corner := [][]engine.Cell{{{Row: 0, Col: 0}}}
	mustMatch(t, "after an opening from a file", generate(t, gomoku, 2, corner, 2), generate(t, gomoku, 2, nil, 2))
}

func TestCancellationDoesNotChangeTheSequence(t *testing.T) {
	g := book.NewGenerator(gomoku, 1)
	have := must.Do(g.Extend(t.Context(), nil, 2))(t)
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Extend(canceled, have, 100); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want %v", err, context.Canceled)
	}
	mustMatch(t, "openings", must.Do(g.Extend(t.Context(), have, 2))(t), generate(t, gomoku, 1, nil, 4)[2:])
}

func TestGeneratorRejectsInvalidRules(t *testing.T) {
	_, err := book.NewGenerator(engine.Rules{Size: 3, WinLength: 4}, 1).Extend(t.Context(), nil, 1)
	if !errors.Is(err, engine.ErrBadRules) {
		t.Errorf("got %v, want %v", err, engine.ErrBadRules)
	}
}

func TestChooseUnusedContinuesThroughTheBook(t *testing.T) {
	for _, variant := range variants {
		for _, size := range []int{15, 20} {
			rules := engine.Rules{Size: size, WinLength: 5, Variant: variant}
			used := book.ChooseMany(rules, 100)
			used = append(used, book.ChooseUnused(rules, used, 50)...)
			must.Equal(t, "the number of openings", len(used), 150)
			used = append(used, book.ChooseUnused(rules, used, math.MaxInt)...)
			must.Equal(t, "the number of openings", len(used), book.Size(rules))
			if size%2 == 1 { // On an even board, the book's square is off center and has other symmetries.
				mustBeDistinct(t, used, size)
			}
		}
	}
}

// BenchmarkNextOpening measures one opening at a time, as a local run requests them.
func BenchmarkNextOpening(b *testing.B) {
	for _, variant := range variants {
		b.Run(variant.String(), func(b *testing.B) {
			g := book.NewGenerator(engine.Rules{Size: 15, WinLength: 5, Variant: variant}, 1)
			have := must.Do(g.Extend(b.Context(), nil, 1))(b)
			for b.Loop() {
				have = append(have, must.Do(g.Extend(b.Context(), have, 1))(b)...)
			}
		})
	}
}
