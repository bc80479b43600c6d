package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// The fit ends once no strength moves by more than tolerance. A step longer than
	// maxStep could overshoot, so it is cut short.
	tolerance = 1e-4
	maxStep   = 2
	maxSteps  = 100
)

// An Encounter is the games that two players of a field have played, and the points that the first scored.
type Encounter struct {
	First, Second int
	Games, Points float64
}

// Field returns each player's rating relative to the field's mean, or nil for a player with no games.
// It fits the Bradley-Terry model by Newton's method. Each player is given one extra draw against
// the mean, which keeps the ratings finite.
func Field(entrants int, played []Encounter) []*Rating {
	ratings := make([]*Rating, entrants)
	if len(played) == 0 {
		return ratings
	}
	rated, played := renumber(entrants, played)
	strengths := make([]float64, len(rated))
	var curve curvature
	for range maxSteps {
		var slope []float64
		slope, curve = differentiate(strengths, played)
		step := curve.step(slope)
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

// toElo rounds to hundredths, so that equal results get equal figures. Adding zero turns -0 into 0.
func toElo(strength float64) float64 { return math.Round(strength*eloPerUnit*100)/100 + 0 }

// renumber returns the entrants who have played, and the encounters with places in that list for entrants.
func renumber(entrants int, played []Encounter) (rated []int, renumbered []Encounter) {
	const unplaced = -1
	places := slices.Repeat([]int{unplaced}, entrants)
	placeOf := func(entrant int) int {
		if places[entrant] == unplaced {
			places[entrant] = len(rated)
			rated = append(rated, entrant)
		}
		return places[entrant]
	}
	renumbered = slices.Clone(played)
	for i, e := range played {
		renumbered[i].First, renumbered[i].Second = placeOf(e.First), placeOf(e.Second)
	}
	return rated, renumbered
}

// expected returns the share of the points that goes to the side that is stronger by some amount.
func expected(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

// differentiate returns the first and second derivatives of the log-likelihood of some strengths.
func differentiate(strengths []float64, played []Encounter) (slope []float64, _ curvature) {
	n := len(strengths)
	slope = make([]float64, n)
	information := mat.NewSymDense(n, nil)
	add := func(i, j int, amount float64) { information.SetSym(i, j, information.At(i, j)+amount) }
	for i, strength := range strengths {
		p := expected(strength)
		slope[i] = 0.5 - p
		add(i, i, p*(1-p))
	}
	for _, e := range played {
		p := expected(strengths[e.First] - strengths[e.Second])
		surprise, weight := e.Points-e.Games*p, e.Games*p*(1-p)
		slope[e.First] += surprise
		slope[e.Second] -= surprise
		add(e.First, e.First, weight)
		add(e.Second, e.Second, weight)
		add(e.First, e.Second, -weight)
	}
	return slope, newCurvature(information)
}

// A curvature is the information that games hold about strengths whose sum is fixed.
type curvature struct {
	factors mat.Cholesky
	// shift is how the strengths would move if all were pushed alike. Taking some of it away restores their sum.
	shift []float64
}

func newCurvature(information *mat.SymDense) (c curvature) {
	c.factors.Factorize(information) // The added draws make it positive definite.
	c.shift = c.solve(slices.Repeat([]float64{1}, information.SymmetricDim()))
	return c
}

func (c *curvature) solve(push []float64) []float64 {
	var moved mat.VecDense
	_ = c.factors.SolveVecTo(&moved, mat.NewVecDense(len(push), push)) // This only warns of lost precision.
	return moved.RawVector().Data
}

// step returns Newton's step up a slope.
func (c *curvature) step(slope []float64) []float64 {
	step := c.solve(slope)
	floats.AddScaled(step, -floats.Sum(step)/floats.Sum(c.shift), c.shift)
	return step
}

func (c *curvature) variances() []float64 {
	var inverse mat.SymDense
	_ = c.factors.InverseTo(&inverse) // This only warns of lost precision.
	variances := make([]float64, len(c.shift))
	total := floats.Sum(c.shift)
	for i, shift := range c.shift {
		variances[i] = inverse.At(i, i) - shift*shift/total
	}
	return variances
}
