package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

var renju = engine.Rules{Variant: engine.Renju}

// withStones returns a 15×15 game with X to move, in which X has stones on the cells listed in xs.
// O has the same number of stones, placed far from X's and apart from each other.
func withStones(t *testing.T, variant engine.Variant, xs string) *engine.Game {
	t.Helper()
	var cells []engine.Cell
	for i, text := range strings.Fields(xs) {
		c, err := engine.ParseCell(text)
		if err != nil {
			t.Fatal(err)
		}
		cells = append(cells, c, engine.Cell{Row: 14 * (i % 2), Col: i / 2 * 2})
	}
	g, err := engine.Arrange(engine.Rules{Size: 15, WinLength: 5, Variant: variant}, cells)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestMoveOutcomeByVariant(t *testing.T) {
	const six, fiveAndSix = "h5 h6 h7 h9 h10", "h5 h6 h7 h9 h10 d8 e8 f8 g8"
	for _, tt := range []struct {
		variant engine.Variant
		xs      string
		want    string
	}{
		{engine.Freestyle, six, "won by 6"},
		{engine.Exact, six, "in progress"},
		{engine.Renju, six, "h8 is forbidden to X: it would make a line of six or more"},
		{engine.Exact, fiveAndSix, "won by 5"},
		{engine.Renju, fiveAndSix, "won by 5"},
		{engine.Exact, "h6 h7 f8 g8", "in progress"},
		{engine.Renju, "h6 h7 f8 g8", "h8 is forbidden to X: it would make two open threes"},
		{engine.Renju, "h5 h6 h7 f8 g8", "in progress"},
		{engine.Renju, "h5 h6 h7 e8 f8 g8", "h8 is forbidden to X: it would make two fours"},
		{engine.Renju, "h5 h7 h9 h11", "h8 is forbidden to X: it would make two fours"},
		{engine.Renju, "h4 h5 h7 h10 h11", "h8 is forbidden to X: it would make two fours"},
		{engine.Renju, "h4 h5 h6 h10 h11 h12", "h8 is forbidden to X: it would make two fours"},
		// Row h is not an open three, because extending it at either end would lead to a line of six.
		{engine.Renju, "h3 h6 h7 h11 f8 g8", "in progress"},
	} {
		g, got := withStones(t, tt.variant, tt.xs), "in progress"
		if err := g.Play(engine.X, engine.Cell{7, 7}); errors.Is(err, engine.ErrForbidden) {
			got = err.Error()
		} else if g.Status() == engine.XWon {
			got = fmt.Sprint("won by ", len(g.WinningLine()))
		}
		if got != tt.want {
			t.Errorf("%v with %s: got %q, want %q", tt.variant, tt.xs, got, tt.want)
		}
	}
}

func TestRenjuLetsOWinWithSix(t *testing.T) {
	g := gameAfter(t, renju, "a1 h5 a3 h6 a5 h7 a7 h9 a9 h10 a11 h8")
	if g.Status() != engine.OWon || len(g.WinningLine()) != 6 {
		t.Errorf("got %v with line %v, want O to win with six", g.Status(), g.WinningLine())
	}
}

func TestInvalidVariantRules(t *testing.T) {
	for _, rules := range []engine.Rules{
		{Variant: engine.Renju, WinLength: 4}, {Variant: engine.Renju, Size: 4}, {Variant: 3},
	} {
		if _, err := engine.New(rules); !errors.Is(err, engine.ErrBadRules) {
			t.Errorf("New(%+v): got %v, want ErrBadRules", rules, err)
		}
	}
}

func TestArrangeChecksOnlyFinalPosition(t *testing.T) {
	if g := withStones(t, engine.Exact, "h5 h6 h7 h8 h9 h10"); g.Turn() != engine.X || g.MoveCount() != 12 {
		t.Errorf("with a line of six: got %v to move after %d moves, want X after 12", g.Turn(), g.MoveCount())
	}
	for want, cells := range map[error][]engine.Cell{
		engine.ErrOffBoard: {{3, 0}},
		engine.ErrOccupied: {{1, 1}, {1, 1}},
		engine.ErrGameOver: {{0, 2}, {1, 0}, {0, 0}, {1, 1}, {0, 1}, {2, 2}},
	} {
		if _, err := engine.Arrange(engine.Rules{}, cells); !errors.Is(err, want) {
			t.Errorf("%v: got %v, want %v", cells, err, want)
		}
	}
}

// An oracle is a reference implementation of renju. It follows the written rules literally, by
// placing trial stones on a board.
type oracle struct {
	size  int
	marks map[engine.Cell]engine.Mark
}

var steps = []engine.Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

func along(c, step engine.Cell, n int) engine.Cell {
	return engine.Cell{c.Row + n*step.Row, c.Col + n*step.Col}
}

func (o oracle) empty(c engine.Cell) bool {
	return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < o.size && o.marks[c] == engine.None
}

// run returns the length of the line that m would have through c if it had a stone on c.
func (o oracle) run(m engine.Mark, c, step engine.Cell) int {
	length := 1
	for _, way := range []int{-1, 1} {
		for n := way; o.marks[along(c, step, n)] == m; n += way {
			length++
		}
	}
	return length
}

func (o oracle) makes(m engine.Mark, c engine.Cell, fits func(length int) bool) bool {
	return slices.ContainsFunc(steps, func(step engine.Cell) bool { return fits(o.run(m, c, step)) })
}

func isFive(length int) bool     { return length == 5 }
func isOverline(length int) bool { return length > 5 }

// try temporarily places an X on c and returns the result of holds. It returns false if c is not empty.
func (o oracle) try(c engine.Cell, holds func() bool) bool {
	if !o.empty(c) {
		return false
	}
	o.marks[c] = engine.X
	defer delete(o.marks, c)
	return holds()
}

// completions returns the offset from c of each cell on which an X would make exactly five through c.
func (o oracle) completions(c, step engine.Cell) (distances []int) {
	for n := -4; n <= 4; n++ {
		if o.try(along(c, step, n), func() bool { return o.run(engine.X, c, step) == 5 }) {
			distances = append(distances, n)
		}
	}
	return distances
}

func isStraightFour(completions []int) bool {
	return len(completions) == 2 && completions[1]-completions[0] == 5
}

func (o oracle) isThree(c, step engine.Cell) bool {
	for n := -4; n <= 4; n++ {
		next := along(c, step, n)
		makesStraightFour := o.try(next, func() bool { return isStraightFour(o.completions(c, step)) })
		if makesStraightFour && !o.makes(engine.X, next, isFive) && !o.forbids(next) {
			return true
		}
	}
	return false
}

func (o oracle) forbids(c engine.Cell) bool {
	return !o.makes(engine.X, c, isFive) && o.try(c, func() bool {
		fours, threes := 0, 0
		for _, step := range steps {
			switch completions := o.completions(c, step); {
			case isStraightFour(completions):
				fours++
			case len(completions) > 0:
				fours += len(completions)
			case o.isThree(c, step):
				threes++
			}
		}
		return o.makes(engine.X, c, isOverline) || fours > 1 || threes > 1
	})
}

// X prefers the center of a small board and O prefers the edge, which produces many forbidden
// moves and many moves that only look forbidden.
func TestVariantsMatchOracle(t *testing.T) {
	const size = 9
	fouls, wins := 0, 0
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 0))
		variant := []engine.Variant{engine.Exact, engine.Renju}[seed%2]
		g := gameAfter(t, engine.Rules{Size: size, WinLength: 5, Variant: variant}, "")
		o := oracle{size, map[engine.Cell]engine.Mark{}}
		for g.Status() == engine.InProgress {
			mover := g.Turn()
			var legal, forbidden []engine.Cell
			for i := range size * size {
				c := engine.Cell{i / size, i % size}
				if variant == engine.Renju && mover == engine.X && o.forbids(c) {
					forbidden = append(forbidden, c)
				} else if o.empty(c) {
					legal = append(legal, c)
				}
			}
			if got := g.ForbiddenCells(); !slices.Equal(got, forbidden) {
				t.Fatalf("seed %d, after %v: got forbidden cells %v, want %v", seed, g.Moves(), got, forbidden)
			}
			fouls += len(forbidden)
			fromMiddle := func(c engine.Cell) int { return max(c.Row-4, 4-c.Row, c.Col-4, 4-c.Col) }
			c, other := legal[r.IntN(len(legal))], legal[r.IntN(len(legal))]
			if (fromMiddle(other) < fromMiddle(c)) == (mover == engine.X) {
				c = other
			}
			won := o.makes(mover, c, isFive) || variant == engine.Renju && o.makes(mover, c, isOverline)
			if err := g.Play(mover, c); err != nil || (g.Status().Winner() == mover) != won {
				t.Fatalf("seed %d, after %v: got error %v and status %v, want no error and won = %t",
					seed, g.Moves(), err, g.Status(), won)
			}
			if won {
				wins++
			}
			o.marks[c] = mover
		}
	}
	if fouls < 500 || wins < 40 {
		t.Errorf("covered %d forbidden moves and %d wins, want at least 500 and 40", fouls, wins)
	}
}
