//go:build !purego

package network

import "golang.org/x/sys/cpu"

func update(sum *Sum, outputs, vectors, table []Vector, changes []Change) {
	if cpu.X86.HasAVX2 {
		updateAVX2(sum, outputs, vectors, table, changes)
	} else {
		updateGo(sum, outputs, vectors, table, changes)
	}
}

func dots(products []int32, rows []Vector, indexes []uint16, v *Vector) {
	if cpu.X86.HasAVX2 {
		dotsAVX2(products, rows, indexes, v)
	} else {
		dotsGo(products, rows, indexes, v)
	}
}

func combine(sum *Vector, rows *[Hidden]Vector, factors *[Hidden]int16) {
	if cpu.X86.HasAVX2 {
		combineAVX2(sum, rows, factors)
	} else {
		combineGo(sum, rows, factors)
	}
}

// The genasm command generates the implementations of these functions.

//go:noescape
func updateAVX2(sum *Sum, outputs, vectors, table []Vector, changes []Change)

//go:noescape
func dotsAVX2(products []int32, rows []Vector, indexes []uint16, v *Vector)

//go:noescape
func combineAVX2(sum *Vector, rows *[Hidden]Vector, factors *[Hidden]int16)
