package rating

import "math"

const (
	// glickoScale converts a rating or a deviation to the units of Glickman's "Example of the Glicko-2 system".
	glickoScale = 173.7178
	// volatilityTolerance is the precision to which the logarithm of the squared volatility is computed.
	volatilityTolerance = 1e-6
)

// Glicko is a player's state in the Glicko-2 rating system.
type Glicko struct {
	Rating float64 `json:"rating"`
	// Deviation is the standard deviation of Rating.
	Deviation float64 `json:"deviation"`
	// Volatility is how much the player's strength is expected to change in one rating period.
	Volatility float64 `json:"volatility"`
}

// A GlickoGame is a player's score in one game, from 0 to 1, and the state of the opponent before that game.
type GlickoGame struct {
	Opponent Glicko
	Score    float64
}

// After returns the player's state after one or more games. periods is the number of rating periods since the previous
// update, and tau limits how quickly the volatility changes.
func (g Glicko) After(games []GlickoGame, periods, tau float64) Glicko {
	var information, surprise float64
	for _, game := range games {
		opponentDeviation := game.Opponent.Deviation / glickoScale
		weight := 1 / math.Sqrt(1+3*square(opponentDeviation/math.Pi))
		p := expected(weight * (g.Rating - game.Opponent.Rating) / glickoScale)
		information += square(weight) * p * (1 - p)
		surprise += weight * (game.Score - p)
	}
	variance := square(g.Deviation / glickoScale)
	volatility := g.nextVolatility(information, surprise, tau)
	variance = 1 / (1/(variance+periods*square(volatility)) + information)
	return Glicko{
		Rating:     g.Rating + glickoScale*variance*surprise,
		Deviation:  glickoScale * math.Sqrt(variance),
		Volatility: volatility,
	}
}

// nextVolatility solves Glickman's equation f(x) = 0 by bisection. information is his 1/v, and surprise is his Δ/v.
// Written in these terms, the equation stays finite even if a result was certain, so that information is zero.
func (g Glicko) nextVolatility(information, surprise, tau float64) float64 {
	current := math.Log(square(g.Volatility))
	f := func(x float64) float64 {
		spread := 1 + information*(square(g.Deviation/glickoScale)+math.Exp(x))
		return math.Exp(x)*(square(surprise)-information*spread)/(2*square(spread)) - (x-current)/square(tau)
	}
	// The first term of f is small for any realistic volatility, so a few steps of tau enclose the root.
	low, high := current, current
	for f(low) < 0 {
		low -= tau
	}
	for f(high) > 0 {
		high += tau
	}
	for high-low > volatilityTolerance {
		if middle := (low + high) / 2; f(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp((low + high) / 4)
}

func square(x float64) float64 { return x * x }
