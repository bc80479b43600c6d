package rating

import "math"

// Pairs holds pentanomial results: the numbers of game pairs in which the first player scored 0, ½, 1, 1½ and 2
// points. The two games of a pair use the same opening with the sides swapped, so they are not independent.
type Pairs [5]int

// A Difference is the Elo difference between two players. It is positive if the first player is stronger.
type Difference struct {
	Rating
	// LOS is the likelihood of superiority: the probability that the first player is the stronger.
	LOS float64
}

// Reversed returns the same results from the second player's point of view.
func (p Pairs) Reversed() Pairs { return Pairs{p[4], p[3], p[2], p[1], p[0]} }

// Difference estimates the Elo difference between the players. ok is false if all pairs have the same score,
// or if the confidence interval includes a score of 0% or 100%, for which the Elo difference is infinite.
func (p Pairs) Difference() (d Difference, ok bool) {
	mean, standardError := p.score()
	low, high := mean-z95*standardError, mean+z95*standardError
	if standardError == 0 || low <= 0 || high >= 1 {
		return Difference{}, false
	}
	return Difference{
		Rating: Rating{Elo: eloOf(mean), Margin: (eloOf(high) - eloOf(low)) / 2},
		LOS:    (1 + math.Erf((mean-0.5)/(standardError*math.Sqrt2))) / 2,
	}, true
}

// score returns the first player's mean score, from 0 to 1, and its standard error.
func (p Pairs) score() (mean, standardError float64) {
	shareOf := func(class int) float64 { return float64(class) / float64(len(p)-1) }
	var total, sum float64
	for class, count := range p {
		total += float64(count)
		sum += float64(count) * shareOf(class)
	}
	if total == 0 {
		return 0, 0
	}
	mean = sum / total
	var squares float64
	for class, count := range p {
		deviation := shareOf(class) - mean
		squares += float64(count) * deviation * deviation
	}
	return mean, math.Sqrt(squares) / total
}

// eloOf converts an expected score between 0 and 1 to an Elo difference.
func eloOf(score float64) float64 { return eloPerUnit * math.Log(score/(1-score)) }
