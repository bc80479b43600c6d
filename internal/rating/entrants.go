package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// Newton's method stops when no strength changes by more than tolerance. A strength is a rating that is
	// measured in natural log-odds instead of Elo points.
	tolerance = 1e-4
	// maxStep limits the change to a strength in one iteration, because a longer step could overshoot.
	maxStep       = 2
	maxIterations = 100
)

// An Encounter summarizes the games between two players: the number of games, and the points that First scored.
type Encounter struct {
	// First and Second are the indexes of the two entrants.
	First, Second int
	Games, Points float64
}

// RateEntrants returns each entrant's rating relative to the mean of all rated entrants, or nil for an entrant with no
// games. It fits the Bradley-Terry model by Newton's method. As a prior, each entrant gets one virtual draw
// against an average opponent, which keeps the ratings finite.
func RateEntrants(entrants int, played []Encounter) []*Rating {
	ratings := make([]*Rating, entrants)
	if len(played) == 0 {
		return ratings
	}
	rated, played := renumber(entrants, played)
	strengths := make([]float64, len(rated))
	var curve curvature
	for range maxIterations {
		var gradient []float64
		gradient, curve = differentiate(strengths, played)
		step := curve.step(gradient)
		longest := floats.Norm(step, math.Inf(1))
		floats.AddScaled(strengths, min(1, maxStep/longest), step)
		if longest < tolerance {
			break
		}
	}
	for i, variance := range curve.variances() {
		ratings[rated[i]] = &Rating{Elo: toElo(strengths[i]), Margin: toElo(z95 * math.Sqrt(variance))}
	}
	return ratings
}

// toElo converts a strength to Elo points. It rounds to two decimal places, so that equal results get
// equal ratings despite floating-point error. Adding zero turns -0 into 0.
func toElo(strength float64) float64 { return math.Round(strength*eloPerUnit*100)/100 + 0 }

// renumber returns the entrants who have played, and a copy of played in which First and Second are indexes
// into that list.
func renumber(entrants int, played []Encounter) (rated []int, renumbered []Encounter) {
	const unassigned = -1
	indexes := slices.Repeat([]int{unassigned}, entrants)
	indexOf := func(entrant int) int {
		if indexes[entrant] == unassigned {
			indexes[entrant] = len(rated)
			rated = append(rated, entrant)
		}
		return indexes[entrant]
	}
	renumbered = slices.Clone(played)
	for i, e := range played {
		renumbered[i].First, renumbered[i].Second = indexOf(e.First), indexOf(e.Second)
	}
	return rated, renumbered
}

// differentiate returns the gradient and the curvature of the log-likelihood at the given strengths.
func differentiate(strengths []float64, played []Encounter) (gradient []float64, _ curvature) {
	n := len(strengths)
	gradient = make([]float64, n)
	information := mat.NewSymDense(n, nil)
	add := func(i, j int, amount float64) { information.SetSym(i, j, information.At(i, j)+amount) }
	for i, strength := range strengths {
		p := expected(strength)
		gradient[i] = 0.5 - p
		add(i, i, p*(1-p))
	}
	for _, e := range played {
		p := expected(strengths[e.First] - strengths[e.Second])
		residual, weight := e.Points-e.Games*p, e.Games*p*(1-p)
		gradient[e.First] += residual
		gradient[e.Second] -= residual
		add(e.First, e.First, weight)
		add(e.Second, e.Second, weight)
		add(e.First, e.Second, -weight)
	}
	return gradient, newCurvature(information)
}

// A curvature is the Fisher information matrix of the strengths (the negative Hessian of the log-likelihood),
// used under the constraint that their sum is constant.
type curvature struct {
	factors mat.Cholesky
	// shift is the product of the inverse matrix and a vector of ones. Subtracting a multiple of shift from a step
	// keeps the sum of the strengths constant.
	shift []float64
}

func newCurvature(information *mat.SymDense) (c curvature) {
	c.factors.Factorize(information) // The virtual draws make the matrix positive definite.
	c.shift = c.solve(slices.Repeat([]float64{1}, information.SymmetricDim()))
	return c
}

func (c *curvature) solve(b []float64) []float64 {
	var x mat.VecDense
	_ = c.factors.SolveVecTo(&x, mat.NewVecDense(len(b), b)) // The error only warns of lost precision.
	return x.RawVector().Data
}

// step returns the constrained Newton step for the given gradient.
func (c *curvature) step(gradient []float64) []float64 {
	step := c.solve(gradient)
	floats.AddScaled(step, -floats.Sum(step)/floats.Sum(c.shift), c.shift)
	return step
}

func (c *curvature) variances() []float64 {
	var inverse mat.SymDense
	_ = c.factors.InverseTo(&inverse) // The error only warns of lost precision.
	variances := make([]float64, len(c.shift))
	total := floats.Sum(c.shift)
	for i, shift := range c.shift {
		variances[i] = inverse.At(i, i) - shift*shift/total
	}
	return variances
}
