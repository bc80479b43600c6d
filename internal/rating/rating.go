// Package rating computes ratings from game results: the Elo difference between two players, a sequential test of that
// difference, the Elo rating of each entrant in a tournament, and Glicko-2 ratings that are updated after each game. It
// does not read the clock or store anything.
package rating

import "math"

const (
	// eloPerUnit converts a strength, which is measured in natural log-odds, to Elo points.
	eloPerUnit = 400 / math.Ln10
	// normalizedEloPerUnit converts an advantage, measured in standard deviations of a game's score, to normalized Elo.
	normalizedEloPerUnit = 800 / math.Ln10
	// z95 is the z-score for a two-sided 95% confidence interval.
	z95 = 1.959963984540054
)

// A Rating is an estimate in Elo points. Margin is half the width of its 95% confidence interval.
type Rating struct{ Elo, Margin float64 }

// expected returns the expected score of a player whose strength exceeds the opponent's by lead.
func expected(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

// eloOf converts an expected score between 0 and 1 to an Elo difference.
func eloOf(score float64) float64 { return eloPerUnit * math.Log(score/(1-score)) }
