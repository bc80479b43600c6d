package rating

import (
	"math"
	"testing"
)

// The first case is from Glickman's paper, computed without its intermediate rounding. The others are the results that
// scalachess, the rating library of lichess, publishes.
func TestGlickoMatchesPublishedResults(t *testing.T) {
	game := func(rating, deviation, score float64) GlickoGame {
		return GlickoGame{Glicko{Rating: rating, Deviation: deviation}, score}
	}
	for _, c := range []struct {
		before       Glicko
		games        []GlickoGame
		tau, periods float64
		want         Glicko
		// tolerance is half a unit of the last published digit. It is zero for a value that was not published.
		tolerance Glicko
	}{
		{
			Glicko{1500, 200, 0.06}, []GlickoGame{game(1400, 30, 1), game(1550, 100, 0), game(1700, 300, 0)}, 0.5, 1,
			Glicko{1464.05, 151.52, 0.059996}, Glicko{0.005, 0.005, 5e-7},
		},
		{
			Glicko{1500, 350, 0.06}, []GlickoGame{game(1500, 350, 1)}, 0.75, 0,
			Glicko{1662.21, 290.2305, 0.0599993}, Glicko{0.005, 5e-5, 5e-8},
		},
		{
			Glicko{1400, 79, 0.06}, []GlickoGame{game(1550, 110, 1)}, 0.75, 0,
			Glicko{1422.63, 77.4956, 0}, Glicko{0.005, 5e-5, 0},
		},
		{
			Glicko{1400, 79, 0.06}, []GlickoGame{game(1550, 110, 0.5)}, 0.75, 0,
			Glicko{1406.31, 77.4956, 0}, Glicko{0.005, 5e-5, 0},
		},
	} {
		got := c.before.After(c.games, c.periods, c.tau)
		check := func(what string, got, want, tolerance float64) {
			if tolerance != 0 && !(math.Abs(got-want) <= tolerance) {
				t.Errorf("%v after %v: got the %s %v, want %v", c.before, c.games, what, got, want)
			}
		}
		check("rating", got.Rating, c.want.Rating, c.tolerance.Rating)
		check("deviation", got.Deviation, c.want.Deviation, c.tolerance.Deviation)
		check("volatility", got.Volatility, c.want.Volatility, c.tolerance.Volatility)
	}
}

func TestGlickoIsFiniteAfterAnyUpset(t *testing.T) {
	for _, gap := range []float64{0, 400, 4000, 40_000, 400_000} {
		for _, score := range []float64{0, 0.5, 1} {
			for _, sign := range []float64{-1, 1} {
				got := Glicko{1500, 60, 0.06}.After([]GlickoGame{{Glicko{1500 + sign*gap, 60, 0.06}, score}}, 1, 0.5)
				if !(math.Abs(got.Rating-1500) < 25 && got.Deviation < 61 && math.Abs(got.Volatility-0.06) < 0.001) {
					t.Errorf("a score of %v at a gap of %v: got %v, want a small change", score, sign*gap, got)
				}
			}
		}
	}
}
