package renju

import (
	"cmp"
	"slices"
)

// A cell is any type that holds a row and a column, as engine.Cell does.
type cell interface{ ~struct{ Row, Col int } }

type point = struct{ Row, Col int }

// Forbidden returns the cells that are forbidden to black after some moves, row by row. Black's is the first.
func Forbidden[C cell](size int, moves []C) (forbidden []C) {
	stones := make(grid, size)
	for i, move := range moves {
		stones.set(point(move), [...]Stone{Black, Blocked}[i%2])
	}
	// A foul needs at least two black stones on the cell's lines, within two steps of it.
	neighbours := make([][]uint8, size)
	for i := 0; i < len(moves); i += 2 {
		black := point(moves[i])
		for _, step := range directions {
			for _, distance := range [...]int{-2, -1, 1, 2} {
				row, col := black.Row+distance*step[0], black.Col+distance*step[1]
				if stones.At(row, col) != Empty {
					continue
				} else if neighbours[row] == nil {
					neighbours[row] = make([]uint8, size)
				}
				neighbours[row][col]++
				if neighbours[row][col] == 2 && Judge(&stones, row, col) != NoFoul {
					forbidden = append(forbidden, C(point{row, col}))
				}
			}
		}
	}
	slices.SortFunc(forbidden, func(a, b C) int { return cmp.Or(point(a).Row-point(b).Row, point(a).Col-point(b).Col) })
	return forbidden
}

// A grid is a square board in which a row takes up room only once it holds a stone.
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
