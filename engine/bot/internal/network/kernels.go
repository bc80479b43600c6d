package network

import "math"

// This file holds the network's inner loops in plain Go. They define the results that the assembly versions must
// match, and they run on processors without AVX2.

const (
	// PoolShift is the number of low bits of a Sum that the hidden layer ignores.
	PoolShift = 2
	// productShift is the number of low bits that combine rounds off each product.
	productShift = 15
)

// updateGo sets each output to the vector of the corresponding change, and updates sum.
func updateGo(sum *Sum, outputs, vectors, table []Vector, changes []Change) {
	for i := range changes {
		rows := &changes[i].Rows
		a, b, c, d := &table[rows[0]], &table[rows[1]], &table[rows[2]], &table[rows[3]]
		e, f, g, h := &table[rows[4]], &table[rows[5]], &table[rows[6]], &table[rows[7]]
		last, previous, output := &table[rows[8]], &vectors[changes[i].Previous], &outputs[i]
		for j := range Width {
			lines := a[j] + b[j] + c[j] + d[j] + e[j] + f[j] + g[j] + h[j]
			value := min(max(int32(lines)+int32(last[j]), 0), CellOne)
			output[j] = int16(value)
			sum.exact[j] += value - int32(previous[j])
		}
	}
	for j, exact := range &sum.exact {
		sum.pooled[j] = saturate(exact) >> PoolShift
	}
}

// dotsGo sets each product to the dot product of v and the row with the corresponding index.
func dotsGo(products []int32, rows []Vector, indexes []uint16, v *Vector) {
	for i, index := range indexes {
		row := &rows[index]
		var product int32
		for j := 0; j < Width; j += 4 {
			product += int32(row[j])*int32(v[j]) + int32(row[j+1])*int32(v[j+1]) +
				int32(row[j+2])*int32(v[j+2]) + int32(row[j+3])*int32(v[j+3])
		}
		products[i] = product
	}
}

// combineGo adds each row, multiplied by its factor, to sum. No factor may be negative.
func combineGo(sum *Vector, rows *[Hidden]Vector, factors *[Hidden]int16) {
	for i, factor := range factors {
		if factor == 0 {
			continue
		}
		for j, value := range &rows[i] {
			product := (int32(value)*int32(factor) + 1<<(productShift-1)) >> productShift
			sum[j] = saturate(int32(sum[j]) + product)
		}
	}
}

func saturate(n int32) int16 { return int16(min(max(n, math.MinInt16), math.MaxInt16)) }
