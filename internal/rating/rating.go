// Package rating turns results into Elo figures: the difference between two players, and the
// strength of each player in a field. It reads no clock and stores nothing.
package rating

import "math"

const (
	// eloPerUnit converts a strength, which is a natural logarithm of odds, to Elo points.
	eloPerUnit = 400 / math.Ln10
	// z95 is the number of standard deviations on each side that hold 95% of a normal distribution.
	z95 = 1.959963984540054
)

// A Rating is a figure in Elo points, and half the width of its 95% confidence interval.
type Rating struct{ Elo, Margin float64 }
