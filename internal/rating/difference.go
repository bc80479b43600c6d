package rating

import "math"

// Pairs counts pairs of games by the points that the first player scored in them: 0, ½, 1, 1½ and 2.
// The two games of a pair share an opening, with the sides swapped, so they are not independent.
type Pairs [5]int

// A Difference is how much stronger the first of two players is.
type Difference struct {
	Rating
	// LOS is the likelihood of superiority: the probability that the first player is the stronger.
	LOS float64
}

// Reversed returns the same pairs from the second player's side.
func (p Pairs) Reversed() Pairs { return Pairs{p[4], p[3], p[2], p[1], p[0]} }

// Difference estimates the first player's lead. There is no estimate if all pairs scored the same,
// or if the confidence interval reaches a score of 0% or 100%, where Elo is infinite.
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

// score returns the first player's share of the points, from 0 to 1, and its standard error.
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

// eloOf returns the lead of a player whose expected share of the points is score.
func eloOf(score float64) float64 { return eloPerUnit * math.Log(score/(1-score)) }
