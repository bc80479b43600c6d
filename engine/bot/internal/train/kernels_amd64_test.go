//go:build !purego

package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestAssemblyMatchesGo(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("needs a processor with AVX2")
	}
	const count = 20
	random := rand.New(rand.NewPCG(1, 0))
	a, b, rows := make([]vector, count), make([]vector, count), make([]cellRows, count)
	for i := range count {
		for j := range a[i] {
			a[i][j], b[i][j] = float32(random.NormFloat64()/3), float32(random.NormFloat64())
		}
		for j := range rows[i] {
			rows[i][j] = uint16(random.IntN(count))
		}
	}
	factors := b[0][:count]
	for name, versions := range map[string][2]func(out []vector){
		"activate": {
			func(out []vector) { activateGo(out, a, rows) },
			func(out []vector) { activateAVX2(out, a, rows) },
		},
		"scatter": {
			func(out []vector) { scatterGo(out, a, b, rows) },
			func(out []vector) { scatterAVX2(out, a, b, rows) },
		},
		"dots": {
			func(out []vector) { dotsGo(out[0][:], a, &b[0]) },
			func(out []vector) { dotsAVX2(out[0][:], a, &b[0]) },
		},
		"combine": {
			func(out []vector) { combineGo(&out[0], a, factors) },
			func(out []vector) { combineAVX2(&out[0], a, factors) },
		},
		"addScaled": {
			func(out []vector) { addScaledGo(out, factors, &a[0]) },
			func(out []vector) { addScaledAVX2(out, factors, &a[0]) },
		},
	} {
		want, got := slices.Clone(b), slices.Clone(b)
		versions[0](want)
		versions[1](got)
		if !slices.Equal(got, want) || slices.Equal(got, b) {
			t.Errorf("%s: got %v, want %v, which differs from the input", name, got[0], want[0])
		}
	}
}
