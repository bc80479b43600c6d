package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

const (
	// intBytes is the size of a vector of 16-bit integers, and intRegisters is the number of registers that it fills.
	intBytes     = 2 * network.Width
	intRegisters = intBytes / registerBytes
)

// The signatures below use bytes for all element types, because only the layout of the arguments matters.
func generateNetwork() {
	generateUpdate()
	generateIntDots()
	generateIntCombine()
}

func generateUpdate() {
	build.TEXT("updateAVX2", build.NOSPLIT, "func(sum *byte, outputs, vectors, table, changes []byte)")
	output, vectors, table, change := base("outputs"), base("vectors"), base("table"), base("changes")
	floor, ceiling := zero(), repeated(network.CellOne<<16|network.CellOne)
	differences := make([]reg.VecVirtual, intRegisters)
	for i := range differences {
		differences[i] = zero()
	}
	loop(length("changes"), func() {
		vector := load(element(table, at(change, 0), intBytes), intRegisters)
		for n := 1; n < network.RowsPerCell; n++ {
			add := build.VPADDW
			if n == network.RowsPerCell-1 { // The last row may be row 0, which must not wrap around.
				add = build.VPADDSW
			}
			row := element(table, at(change, 2*n), intBytes)
			for i, r := range vector {
				add(part(row, i), r, r)
			}
		}
		previous := element(vectors, at(change, 2*network.RowsPerCell), intBytes)
		for i, r := range vector {
			build.VPMAXSW(floor, r, r)
			build.VPMINSW(ceiling, r, r)
			build.VPADDW(r, differences[i], differences[i])
			build.VPSUBW(part(previous, i), differences[i], differences[i])
		}
		store(vector, at(output, 0))
		advance(output, intBytes)
		advance(change, 2*(network.RowsPerCell+1))
	})
	addToSum(pointer("sum"), differences)
	finish()
}

// addToSum adds 16-bit differences to the exact part of a network.Sum, and recomputes its pooled part.
func addToSum(sum reg.Register, differences []reg.VecVirtual) {
	exact, pooled := at(sum, 0), at(sum, 2*intBytes)
	for i, difference := range differences {
		low, high := build.YMM(), build.YMM()
		build.VPMOVSXWD(difference.AsX(), low)
		build.VEXTRACTI128(operand.U8(1), difference, high.AsX())
		build.VPMOVSXWD(high.AsX(), high)
		for half, r := range []reg.VecVirtual{low, high} {
			build.VPADDD(part(exact, 2*i+half), r, r)
			build.VMOVDQU(r, part(exact, 2*i+half))
		}
		build.VPACKSSDW(high, low, low)
		build.VPERMQ(operand.U8(0b11_01_10_00), low, low) // Packing interleaves the halves, so restore their order.
		build.VPSRAW(operand.U8(network.PoolShift), low, low)
		build.VMOVDQU(low, part(pooled, i))
	}
}

func generateIntDots() {
	build.TEXT("dotsAVX2", build.NOSPLIT, "func(products, rows, indexes []byte, v *byte)")
	product, rows, index := base("products"), base("rows"), base("indexes")
	v := load(at(pointer("v"), 0), intRegisters)
	loop(length("indexes"), func() {
		row := element(rows, at(index, 0), intBytes)
		total, term := build.YMM(), build.YMM()
		build.VPMADDWD(row, v[0], total)
		for i := 1; i < intRegisters; i++ {
			build.VPMADDWD(part(row, i), v[i], term)
			build.VPADDD(term, total, total)
		}
		sumLanes(total, build.VPADDD)
		build.VMOVD(total.AsX(), at(product, 0))
		advance(product, 4)
		advance(index, 2)
	})
	finish()
}

// sumLanes leaves the sum of a register's eight 32-bit lanes in its first lane. It adds the upper half of the lanes
// to the lower half three times.
func sumLanes(r reg.VecVirtual, add func(...operand.Op)) {
	upper := build.XMM()
	build.VEXTRACTI128(operand.U8(1), r, upper)
	add(upper, r.AsX(), r.AsX())
	for _, order := range []operand.U8{0b11_10, 0b01} {
		build.VPSHUFD(order, r.AsX(), upper)
		add(upper, r.AsX(), r.AsX())
	}
}

func generateIntCombine() {
	build.TEXT("combineAVX2", build.NOSPLIT, "func(sum, rows, factors *byte)")
	sum, row, factors := pointer("sum"), pointer("rows"), pointer("factors")
	total := load(at(sum, 0), intRegisters)
	count := build.GP64()
	build.MOVQ(operand.U32(network.Hidden), count)
	loop(count, func() {
		factor, product := build.YMM(), build.YMM()
		build.VPBROADCASTW(at(factors, 0), factor)
		for i, r := range total {
			build.VPMULHRSW(part(at(row, 0), i), factor, product)
			build.VPADDSW(product, r, r)
		}
		advance(row, intBytes)
		advance(factors, 2)
	})
	store(total, at(sum, 0))
	finish()
}
