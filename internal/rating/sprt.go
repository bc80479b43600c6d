package rating

import (
	"fmt"
	"math"
)

const (
	// DefaultErrorRate is the usual value of SPRT.Alpha and SPRT.Beta.
	DefaultErrorRate = 0.05
	// maxHypothesis limits the magnitude of Elo0 and Elo1. Above about 230, mostLikely has no valid first step.
	maxHypothesis = 200
)

// An SPRT is a sequential probability ratio test on game pairs. It decides between the hypothesis H0, that the first
// player's advantage in normalized Elo is Elo0, and the hypothesis H1, that it is Elo1.
//
// The method is the generalized SPRT of Michel Van den Bergh's "Comments on normalized Elo", which fastchess and
// fishtest also use.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Alpha is the probability of accepting H1 if H0 is true, and Beta is that of accepting H0 if H1 is true.
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// A Decision is the hypothesis that an SPRT has accepted. The numbers are stored in the database and match the API's
// SprtDecision, so they must not change.
type Decision int

// The decisions.
const (
	Undecided Decision = 0
	AcceptH0  Decision = 1
	AcceptH1  Decision = 2
)

// Validate returns an error if the test cannot be run. The conditions are written so that NaN fails them.
func (s SPRT) Validate() error {
	isElo := func(elo float64) bool { return math.Abs(elo) <= maxHypothesis }
	isRate := func(rate float64) bool { return rate > 0 && rate < 0.5 }
	switch {
	case !isElo(s.Elo0) || !isElo(s.Elo1):
		return fmt.Errorf("elo0 and elo1 must be between -%d and %[1]d, not %v and %v", maxHypothesis, s.Elo0, s.Elo1)
	case s.Elo0 >= s.Elo1:
		return fmt.Errorf("elo0 must be less than elo1, but they are %v and %v", s.Elo0, s.Elo1)
	case !isRate(s.Alpha) || !isRate(s.Beta):
		return fmt.Errorf("alpha and beta must be above 0 and below 0.5, not %v and %v", s.Alpha, s.Beta)
	default:
		return nil
	}
}

// Bounds returns the log-likelihood ratios at which the test accepts H0 and H1.
func (s SPRT) Bounds() (lower, upper float64) {
	return math.Log(s.Beta) - math.Log(1-s.Alpha), math.Log(1-s.Beta) - math.Log(s.Alpha)
}

// Decide returns the hypothesis that the results accept, if any.
func (s SPRT) Decide(p Pairs) Decision {
	lower, upper := s.Bounds()
	switch llr := s.LLR(p); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	default:
		return Undecided
	}
}

// ExpectedGames returns the mean length of the test in the worst case, when the truth is midway between the hypotheses.
func (s SPRT) ExpectedGames() float64 {
	lower, upper := s.Bounds()
	gap := (s.Elo1 - s.Elo0) / normalizedEloPerUnit
	return -lower * upper / (gap * gap)
}

// LLR returns the log-likelihood ratio of H1 to H0.
func (s SPRT) LLR(p Pairs) float64 {
	total := p.Total()
	if total == 0 {
		return 0
	}
	// The likelihood has no maximum unless every score has been seen, so an empty class gets a tiny count.
	const emptyCount = 0.001
	var counts distribution
	for class, count := range p {
		counts[class] = max(float64(count), emptyCount)
	}
	under0, under1 := counts.mostLikely(s.Elo0), counts.mostLikely(s.Elo1)
	var llr float64
	for class, count := range counts {
		llr += count * math.Log(under1[class]/under0[class])
	}
	return llr
}
