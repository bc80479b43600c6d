package rating

import (
	"math"
	"slices"
)

// A distribution has one weight for each score of a game pair.
type distribution [len(Pairs{})]float64

// scoreOf returns the score of a class of Pairs, from 0 to 1.
func scoreOf(class int) float64 { return float64(class) / float64(len(Pairs{})-1) }

// moments returns the mean and the standard deviation of the score. The weights must have a positive sum.
func (d distribution) moments() (mean, deviation float64) {
	var total, sum, squares float64
	for class, weight := range d {
		total += weight
		sum += weight * scoreOf(class)
	}
	mean = sum / total
	for class, weight := range d {
		squares += weight * (scoreOf(class) - mean) * (scoreOf(class) - mean)
	}
	return mean, math.Sqrt(squares / total)
}

// mostLikely returns the distribution under which the observed counts d are most likely, among those with the given
// normalized Elo. That constraint is not linear, so it is linearized around the previous estimate until the estimate
// stops changing.
func (d distribution) mostLikely(normalizedElo float64) distribution {
	const maxIterations, tolerance = 10, 1e-9
	target := math.Sqrt2 * normalizedElo / normalizedEloPerUnit
	estimate := distribution{1, 1, 1, 1, 1}
	for range maxIterations {
		mean, deviation := estimate.moments()
		var constraint distribution
		for class := range constraint {
			z := (scoreOf(class) - mean) / deviation
			constraint[class] = scoreOf(class) - 0.5 - target*deviation*(1+z*z)/2
		}
		previous := estimate
		estimate = d.tilted(constraint)
		isClose := func(a, b float64) bool { return math.Abs(a-b) < tolerance }
		if slices.EqualFunc(estimate[:], previous[:], isClose) {
			break
		}
	}
	return estimate
}

// tilted returns the most likely distribution under which the mean of values is zero. Its weights are those of d
// divided by 1+θ·value, for the Lagrange multiplier θ. The values must have both signs.
func (d distribution) tilted(values distribution) (tilted distribution) {
	// The weighted sum of the values falls as θ grows, so bisection finds its zero.
	low, high := -1/slices.Max(values[:]), -1/slices.Min(values[:])
	const bisections = 52 // The precision of a float64.
	var total float64
	for range bisections {
		theta := (low + high) / 2
		var sum float64
		total = 0
		for class, weight := range d {
			tilted[class] = weight / (1 + theta*values[class])
			total += tilted[class]
			sum += tilted[class] * values[class]
		}
		if sum > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	for class := range tilted {
		tilted[class] /= total
	}
	return tilted
}
