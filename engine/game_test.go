package engine_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

// gameAfter returns the game that results from the given moves, such as "a1 b2".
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

func TestInvalidRules(t *testing.T) {
	for _, rules := range []engine.Rules{
		{Size: -1}, {Size: engine.MaxSize + 1}, {Size: math.MaxInt}, {WinLength: 4}, {WinLength: -1}, {First: 3},
	} {
		if _, err := engine.New(rules); !errors.Is(err, engine.ErrBadRules) {
			t.Errorf("New(%+v): got %v, want ErrBadRules", rules, err)
		}
	}
}

func TestZeroGameIsClassic(t *testing.T) {
	var g engine.Game
	if want := (engine.Rules{Size: 3, WinLength: 3, First: engine.X}); g.Rules() != want {
		t.Errorf("got rules %+v, want %+v", g.Rules(), want)
	}
	if g.Turn() != engine.X || g.At(engine.Cell{}) != engine.None || g.WinningLine() != nil || len(g.Moves()) != 0 {
		t.Errorf("got %+v, want an empty board with X to move", g)
	}
	if err := errors.Join(g.Clone().Play(engine.X, engine.Cell{}), g.Play(engine.X, engine.Cell{})); err != nil {
		t.Error(err)
	}
}

func TestRejectedMoveLeavesGameUnchanged(t *testing.T) {
	const won = "a1 b1 a2 b2 a3"
	for _, tt := range []struct {
		moves string
		mark  engine.Mark
		cell  engine.Cell
		want  error
	}{
		{"", engine.None, engine.Cell{-1, 0}, engine.ErrNoSuchMark},
		{"", 7, engine.Cell{}, engine.ErrNoSuchMark},
		{won, engine.O, engine.Cell{0, 3}, engine.ErrOffBoard},
		{"", engine.X, engine.Cell{1 << 16, 0}, engine.ErrOffBoard},
		{"", engine.X, engine.Cell{math.MinInt, math.MaxInt}, engine.ErrOffBoard},
		{won, engine.X, engine.Cell{}, engine.ErrGameOver},
		{"a1", engine.X, engine.Cell{}, engine.ErrOutOfTurn},
		{"a1", engine.O, engine.Cell{}, engine.ErrOccupied},
	} {
		g := gameAfter(t, engine.Rules{}, tt.moves)
		if err := g.Play(tt.mark, tt.cell); !errors.Is(err, tt.want) {
			t.Errorf("%+v: got %v, want %v", tt, err, tt.want)
		}
		if !reflect.DeepEqual(g, gameAfter(t, engine.Rules{}, tt.moves)) {
			t.Errorf("%+v: the game changed", tt)
		}
	}
}

func TestClonesAndReturnedSlicesAreIndependent(t *testing.T) {
	g := gameAfter(t, engine.Rules{}, "a1 b1 a2 b2")
	won := g.Clone()
	if err := won.Play(engine.X, engine.Cell{0, 2}); err != nil {
		t.Fatal(err)
	}
	clear(won.Moves())
	clear(won.WinningLine())
	if !reflect.DeepEqual(g, gameAfter(t, engine.Rules{}, "a1 b1 a2 b2")) {
		t.Error("a move on a clone changed the original game")
	}
	if !reflect.DeepEqual(won, gameAfter(t, engine.Rules{}, "a1 b1 a2 b2 a3")) {
		t.Error("clearing the slices from Moves and WinningLine changed the game")
	}
}

// The test plays the longest possible line, a full diagonal of the largest board.
func TestLargestBoard(t *testing.T) {
	g := gameAfter(t, engine.Rules{Size: engine.MaxSize}, "")
	var want []engine.Cell
	for i := range engine.MaxSize {
		want = append(want, engine.Cell{i, engine.MaxSize - 1 - i})
		err := g.Play(engine.X, want[i])
		if i < engine.MaxSize-1 {
			err = errors.Join(err, g.Play(engine.O, engine.Cell{i, i}))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if g.Status() != engine.XWon || !slices.Equal(g.WinningLine(), want) {
		t.Errorf("got %v with a line of %d cells, want X to win with a diagonal", g.Status(), len(g.WinningLine()))
	}
}

func BenchmarkPlay(b *testing.B) {
	const gomoku = "h8 h9 i9 g7 i8 i7 g8 j8 f8 k9 e8"
	for _, bb := range []struct {
		name  string
		rules engine.Rules
		moves string
	}{
		{"3x3", engine.Rules{}, "a1 a2 a3 b2 b1 b3 c2 c1 c3"},
		{"15x15", engine.Rules{Size: 15, WinLength: 5}, gomoku},
		{"46340x46340", engine.Rules{Size: engine.MaxSize, WinLength: 5}, gomoku},
	} {
		moves := gameAfter(b, bb.rules, bb.moves).Moves()
		b.Run(bb.name, func(b *testing.B) {
			for b.Loop() {
				g, _ := engine.New(bb.rules)
				for _, m := range moves {
					if err := g.Play(m.Mark, m.Cell); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(moves)), "ns/move")
		})
	}
}
