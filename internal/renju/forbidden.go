package renju

import (
	"cmp"
	"slices"
)

// A cell is any type that holds a row and a column, as engine.Cell does.
type cell interface{ ~struct{ Row, Col int } }

type point = struct{ Row, Col int }

// Forbidden returns the cells that are forbidden for black after the given moves, in row-major order.
// The first move is black's.
func Forbidden[C cell](size int, moves []C) (forbidden []C) {
	stones := make(grid, size)
	for i, move := range moves {
		stones.set(point(move), [...]Stone{Black, Blocked}[i%2])
	}
	// A cell can be forbidden only if at least two black stones are in line with it at a distance of at most two.
	neighbors := make([][]uint8, size)
	for i := 0; i < len(moves); i += 2 {
		black := point(moves[i])
		for _, step := range directions {
			for _, distance := range [...]int{-2, -1, 1, 2} {
				row, col := black.Row+distance*step[0], black.Col+distance*step[1]
				if stones.At(row, col) != Empty {
					continue
				} else if neighbors[row] == nil {
					neighbors[row] = make([]uint8, size)
				}
				neighbors[row][col]++
				if neighbors[row][col] == 2 && Judge(&stones, row, col) != NoFoul {
					forbidden = append(forbidden, C(point{row, col}))
				}
			}
		}
	}
	slices.SortFunc(forbidden, func(a, b C) int {
		return cmp.Or(point(a).Row-point(b).Row, point(a).Col-point(b).Col)
	})
	return forbidden
}

// A grid is a square board whose rows are allocated only when a stone is placed in them.
type grid [][]Stone

func (g grid) At(row, col int) Stone {
	switch {
	case min(row, col) < 0 || max(row, col) >= len(g):
		return Blocked
	case g[row] == nil:
		return Empty
	default:
		return g[row][col]
	}
}

func (g grid) set(p point, s Stone) {
	if g[p.Row] == nil {
		g[p.Row] = make([]Stone, len(g))
	}
	g[p.Row][p.Col] = s
}
