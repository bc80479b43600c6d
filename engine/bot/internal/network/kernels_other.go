//go:build !amd64 || purego

package network

func update(sum *Sum, outputs, vectors, table []Vector, changes []Change) {
	updateGo(sum, outputs, vectors, table, changes)
}

func dots(products []int32, rows []Vector, indexes []uint16, v *Vector) {
	dotsGo(products, rows, indexes, v)
}

func combine(sum *Vector, rows *[Hidden]Vector, factors *[Hidden]int16) {
	combineGo(sum, rows, factors)
}
