//go:build !purego

package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func needAVX2(t testing.TB) {
	if !cpu.X86.HasAVX2 {
		t.Skip("needs a processor with AVX2")
	}
}

// limits holds magnitudes for random values. The largest makes sums wrap around or saturate.
var limits = []int{3, CellOne / 4, 4 * CellOne, math.MaxInt16}

func TestUpdateMatchesGo(t *testing.T) {
	needAVX2(t)
	random := rand.New(rand.NewPCG(1, 0))
	for _, limit := range limits {
		for _, count := range []int{0, 1, 30, maxChanges} {
			table := randomVectors(50, -limit, limit, random)
			table[0] = randomVectors(1, math.MinInt16, math.MinInt16, random)[0]
			vectors := randomVectors(50, 0, CellOne, random)
			changes := randomChanges(count, len(table), len(vectors), random)
			var want Sum
			for i := range want.exact {
				want.exact[i] = random.Int32N(2 * math.MaxInt16)
			}
			got := want
			wantOutputs, gotOutputs := make([]Vector, count), make([]Vector, count)
			updateGo(&want, wantOutputs, vectors, table, changes)
			updateAVX2(&got, gotOutputs, vectors, table, changes)
			if got != want || !slices.Equal(gotOutputs, wantOutputs) {
				t.Errorf("%d changes with values up to %d: got sum %v, want %v", count, limit, got, want)
			}
		}
	}
}

func TestDotsMatchesGo(t *testing.T) {
	needAVX2(t)
	random := rand.New(rand.NewPCG(2, 0))
	for _, limit := range limits {
		rows := randomVectors(10, -limit, limit, random)
		for _, indexes := range [][]uint16{nil, {9}, {3, 3, 0, 8, 1}} {
			want, got := make([]int32, len(indexes)), make([]int32, len(indexes))
			dotsGo(want, rows, indexes, &rows[1])
			dotsAVX2(got, rows, indexes, &rows[1])
			if !slices.Equal(got, want) {
				t.Errorf("rows %v with values up to %d: got %v, want %v", indexes, limit, got, want)
			}
		}
	}
}

func TestCombineMatchesGo(t *testing.T) {
	needAVX2(t)
	random := rand.New(rand.NewPCG(3, 0))
	for _, limit := range limits {
		rows := [Hidden]Vector(randomVectors(Hidden, -limit, limit, random))
		factors := [Hidden]int16(randomVectors(1, 0, math.MaxInt16, random)[0][:])
		factors[2] = 0
		want, got := rows[0], rows[0]
		combineGo(&want, &rows, &factors)
		combineAVX2(&got, &rows, &factors)
		if got != want {
			t.Errorf("values up to %d: got %v, want %v", limit, got, want)
		}
	}
}
