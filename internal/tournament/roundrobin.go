package tournament

import "slices"

// roundRobin pairs every entrant with every other entrant at the start. Rounds only determine the order of play.
type roundRobin struct{}

func (roundRobin) hasRoundCount() bool { return false }

func (roundRobin) rounds(_ Settings, entrants int) int { return entrants + entrants%2 - 1 }

func (roundRobin) computerGames(s Settings, entrants int) int {
	return s.GameCount(entrants) - s.GameCount(entrants-len(s.Computers))
}

func (roundRobin) expectedGames(c counts) int { return c.pairings * c.settings.GamesPerPairing }

func (roundRobin) fixedPairs(entrants int) [][][2]int { return berger(entrants) }

func (roundRobin) nextRound(t *Tournament) *Round {
	if t.Status != Open && !slices.ContainsFunc(t.entrants, func(e *entrant) bool { return len(e.pending) > 0 }) {
		return nil
	}
	return &Round{Number: t.lastOpenedRound + 1}
}

func (roundRobin) closeEvent(status Status) *Event { return &Event{Closed: status} }

// tieBreaks returns Sonneborn-Berger scores.
func (roundRobin) tieBreaks(t *Tournament, scores []Standing) []float64 {
	return t.sumOverOpponents(scores, func(wins, draws, _ int) float64 { return float64(wins) + float64(draws)/2 })
}

// berger returns the pairs of each round of a round robin according to the Berger tables, but with entrants numbered
// from 0. If the number of entrants is odd, a dummy entrant is added last, and its opponent in each round has a bye.
func berger(entrants int) (rounds [][][2]int) {
	n := entrants + entrants%2
	last := n - 1 // The last entrant stays fixed while the others rotate (the circle method).
	for round := range last {
		var pairs [][2]int
		pivot := round * n / 2 % last // The opponent of the last entrant in this round.
		switch {
		case last == entrants: // The last entrant is the dummy, so the pivot has a bye.
		case round%2 == 0:
			pairs = append(pairs, [2]int{pivot, last})
		default:
			pairs = append(pairs, [2]int{last, pivot})
		}
		for step := 1; step < n/2; step++ {
			pairs = append(pairs, [2]int{(pivot + step) % last, (pivot - step + last) % last})
		}
		rounds = append(rounds, pairs)
	}
	return rounds
}
