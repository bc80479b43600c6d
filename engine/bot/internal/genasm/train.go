package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

const (
	// floatBytes is the size of a vector of float32, and floatRegisters is the number of registers that it fills.
	floatBytes     = 4 * network.Width
	floatRegisters = floatBytes / registerBytes
	// lessThan is the predicate of VCMPPS.
	lessThan = operand.U8(1)
)

// The functions do not fuse multiplication and addition, because that would round differently from plain Go.
func generateTrainer() {
	generateActivate()
	generateScatter()
	generateFloatDots()
	generateFloatCombine()
	generateAddScaled()
}

func generateActivate() {
	build.TEXT("activateAVX2", build.NOSPLIT, "func(cells, table, rows []byte)")
	cell, table, rows := base("cells"), base("table"), base("rows")
	floor, ceiling := zero(), repeated(math.Float32bits(1))
	loop(length("rows"), func() {
		vector := load(element(table, at(rows, 0), floatBytes), floatRegisters)
		for n := 1; n < network.RowsPerCell; n++ {
			row := element(table, at(rows, 2*n), floatBytes)
			for i, r := range vector {
				build.VADDPS(part(row, i), r, r)
			}
		}
		for _, r := range vector {
			build.VMAXPS(floor, r, r)
			build.VMINPS(ceiling, r, r)
		}
		store(vector, at(cell, 0))
		advance(cell, floatBytes)
		advance(rows, 2*network.RowsPerCell)
	})
	finish()
}

func generateScatter() {
	build.TEXT("scatterAVX2", build.NOSPLIT, "func(table, gradients, cells, rows []byte)")
	table, gradients, cell, rows := base("table"), base("gradients"), base("cells"), base("rows")
	floor, ceiling := zero(), repeated(math.Float32bits(1))
	loop(length("rows"), func() {
		gradient := load(at(gradients, 0), floatRegisters)
		value, mask := build.YMM(), build.YMM()
		for i, r := range gradient {
			build.VMOVUPS(part(at(cell, 0), i), value)
			build.VCMPPS(lessThan, value, floor, mask)
			build.VANDPS(mask, r, r)
			build.VCMPPS(lessThan, ceiling, value, mask)
			build.VANDPS(mask, r, r)
		}
		for n := range network.RowsPerCell {
			row := element(table, at(rows, 2*n), floatBytes)
			for i, r := range gradient {
				build.VADDPS(part(row, i), r, value)
				build.VMOVUPS(value, part(row, i))
			}
		}
		advance(gradients, floatBytes)
		advance(cell, floatBytes)
		advance(rows, 2*network.RowsPerCell)
	})
	finish()
}

func generateFloatDots() {
	build.TEXT("dotsAVX2", build.NOSPLIT, "func(products, rows []byte, v *byte)")
	product, row := base("products"), base("rows")
	v := load(at(pointer("v"), 0), floatRegisters)
	loop(length("rows"), func() {
		total, term := zero(), build.YMM()
		for i, r := range v {
			build.VMULPS(part(at(row, 0), i), r, term)
			build.VADDPS(term, total, total)
		}
		sumLanes(total, build.VADDPS)
		build.VMOVD(total.AsX(), at(product, 0))
		advance(product, 4)
		advance(row, floatBytes)
	})
	finish()
}

func generateFloatCombine() {
	build.TEXT("combineAVX2", build.NOSPLIT, "func(sum *byte, rows, factors []byte)")
	sum, row, factors := pointer("sum"), base("rows"), base("factors")
	total := load(at(sum, 0), floatRegisters)
	loop(length("rows"), func() {
		factor, product := build.YMM(), build.YMM()
		build.VBROADCASTSS(at(factors, 0), factor)
		for i, r := range total {
			build.VMULPS(part(at(row, 0), i), factor, product)
			build.VADDPS(product, r, r)
		}
		advance(row, floatBytes)
		advance(factors, 4)
	})
	store(total, at(sum, 0))
	finish()
}

func generateAddScaled() {
	build.TEXT("addScaledAVX2", build.NOSPLIT, "func(rows, factors []byte, v *byte)")
	row, factors := base("rows"), base("factors")
	v := load(at(pointer("v"), 0), floatRegisters)
	loop(length("rows"), func() {
		factor, product := build.YMM(), build.YMM()
		build.VBROADCASTSS(at(factors, 0), factor)
		for i, r := range v {
			build.VMULPS(r, factor, product)
			build.VADDPS(part(at(row, 0), i), product, product)
			build.VMOVUPS(product, part(at(row, 0), i))
		}
		advance(row, floatBytes)
		advance(factors, 4)
	})
	finish()
}
