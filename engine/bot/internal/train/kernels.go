package main

import "github.com/tictactoe/tictactoe/engine/bot/internal/network"

// This file holds the trainer's inner loops in plain Go. The assembly versions round in the same order, and give the
// same results. Converting a product to float32 keeps the compiler from fusing it with the following addition.

type (
	vector   = [network.Width]float32
	cellRows = [network.RowsPerCell]uint16
)

// These variables hold the fastest version of each loop that the processor supports.
var (
	activate  = activateGo
	scatter   = scatterGo
	dots      = dotsGo
	combine   = combineGo
	addScaled = addScaledGo
)

// activateGo sets each cell to the sum of its rows of the table, clipped to the range from 0 to 1.
func activateGo(cells, table []vector, rows []cellRows) {
	for i, indexes := range rows {
		for j := range network.Width {
			var sum float32
			for _, index := range indexes {
				sum += table[index][j]
			}
			cells[i][j] = min(max(sum, 0), 1)
		}
	}
}

// scatterGo is the backward pass of activateGo. It adds the gradient of each cell to the cell's rows of the table,
// except in the channels that were clipped.
func scatterGo(table, gradients, cells []vector, rows []cellRows) {
	for i, indexes := range rows {
		for j, value := range &cells[i] {
			if value > 0 && value < 1 {
				for _, index := range indexes {
					table[index][j] += gradients[i][j]
				}
			}
		}
	}
}

// dotsGo sets each product to the dot product of v and the corresponding row.
func dotsGo(products []float32, rows []vector, v *vector) {
	for i := range rows {
		var lanes [8]float32
		for j, value := range &rows[i] {
			lanes[j%len(lanes)] += float32(value * v[j])
		}
		for half := len(lanes) / 2; half > 0; half /= 2 {
			for j := range half {
				lanes[j] += lanes[half+j]
			}
		}
		products[i] = lanes[0]
	}
}

// combineGo adds each row, multiplied by its factor, to sum.
func combineGo(sum *vector, rows []vector, factors []float32) {
	for i := range rows {
		for j, value := range &rows[i] {
			sum[j] += float32(value * factors[i])
		}
	}
}

// addScaledGo adds v, multiplied by the row's factor, to each row.
func addScaledGo(rows []vector, factors []float32, v *vector) {
	for i := range rows {
		for j, value := range v {
			rows[i][j] += float32(value * factors[i])
		}
	}
}
