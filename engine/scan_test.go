package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

// scan finds the longest lines of m by brute force, starting from every cell in every direction.
func scan(grid map[engine.Cell]engine.Mark, m engine.Mark) (longest [][]engine.Cell) {
	for start := range grid {
		for _, step := range []engine.Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			var line []engine.Cell
			for c := start; grid[c] == m; c = (engine.Cell{c.Row + step.Row, c.Col + step.Col}) {
				line = append(line, c)
			}
			if longest == nil || len(line) > len(longest[0]) {
				longest = [][]engine.Cell{line}
			} else if len(line) == len(longest[0]) {
				longest = append(longest, line)
			}
		}
	}
	return longest
}

func TestResultsMatchBruteForceScan(t *testing.T) {
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 0))
		size := 1 + r.IntN(8)
		rules := engine.Rules{Size: size, WinLength: 1 + r.IntN(size), First: engine.X + engine.Mark(r.IntN(2))}
		g, grid, mark := gameAfter(t, rules, ""), map[engine.Cell]engine.Mark{}, rules.First
		for _, i := range r.Perm(size * size) {
			cell := engine.Cell{i / size, i % size}
			if err := g.Play(mark, cell); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			grid[cell] = mark
			if lines := scan(grid, mark); len(lines[0]) >= rules.WinLength {
				isWinningLine := func(l []engine.Cell) bool { return slices.Equal(l, g.WinningLine()) }
				found := slices.ContainsFunc(lines, isWinningLine)
				if g.Status().Winner() != mark || !found {
					t.Fatalf("seed %d: got %v with line %v, want %v to win with one of %v",
						seed, g.Status(), g.WinningLine(), mark, lines)
				}
				break
			}
			want := engine.InProgress
			if len(grid) == size*size {
				want = engine.Draw
			}
			if g.Status() != want {
				t.Fatalf("seed %d, after %v: got %v, want %v", seed, g.Moves(), g.Status(), want)
			}
			mark = mark.Opponent()
		}
	}
}
