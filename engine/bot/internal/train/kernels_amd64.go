//go:build !purego

package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		activate, scatter, dots, combine, addScaled = activateAVX2, scatterAVX2, dotsAVX2, combineAVX2, addScaledAVX2
	}
}

// The genasm command generates the implementations of these functions.

func activateAVX2(cells, table []vector, rows []cellRows)

func scatterAVX2(table, gradients, cells []vector, rows []cellRows)

func dotsAVX2(products []float32, rows []vector, v *vector)

func combineAVX2(sum *vector, rows []vector, factors []float32)

func addScaledAVX2(rows []vector, factors []float32, v *vector)
