package rating

import "math"

// Pairs holds pentanomial results: the numbers of game pairs in which the first player scored 0, ½, 1, 1½ and 2
// points. The two games of a pair use the same opening with the sides swapped, so they are not independent.
type Pairs [5]int

// A Difference is the Elo difference between two players. It is positive if the first player is stronger.
type Difference struct {
	Rating
	// Normalized is the difference in normalized Elo, which is the advantage in score divided by the standard deviation
	// of the score. It determines how many games a test needs, whatever the rate of draws.
	Normalized Rating
	// LOS is the likelihood of superiority: the probability that the first player is the stronger.
	LOS float64
}

// Total returns the number of pairs.
func (p Pairs) Total() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Difference estimates the Elo difference between the players. ok is false if all pairs have the same score,
// or if the confidence interval includes a score of 0% or 100%, for which the Elo difference is infinite.
func (p Pairs) Difference() (d Difference, ok bool) {
	total := float64(p.Total())
	if total == 0 {
		return Difference{}, false
	}
	var counts distribution
	for class, count := range p {
		counts[class] = float64(count)
	}
	mean, deviation := counts.moments()
	standardError := deviation / math.Sqrt(total)
	low, high := mean-z95*standardError, mean+z95*standardError
	if standardError == 0 || low <= 0 || high >= 1 {
		return Difference{}, false
	}
	return Difference{
		Rating: Rating{Elo: eloOf(mean), Margin: (eloOf(high) - eloOf(low)) / 2},
		Normalized: Rating{
			Elo:    normalizedEloPerUnit * (mean - 0.5) / (math.Sqrt2 * deviation),
			Margin: normalizedEloPerUnit * z95 / math.Sqrt(2*total),
		},
		LOS: (1 + math.Erf((mean-0.5)/(standardError*math.Sqrt2))) / 2,
	}, true
}
