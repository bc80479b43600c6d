package tournament

import "slices"

// roundRobin pairs everyone with everyone at the start. Its rounds only say in what order they meet.
type roundRobin struct{}

func (roundRobin) hasRoundCount() bool { return false }

func (roundRobin) rounds(_ Settings, entrants int) int { return entrants + entrants%2 - 1 }

func (roundRobin) computerGames(s Settings, entrants int) int {
	return s.GameCount(entrants) - s.GameCount(entrants-len(s.Computers))
}

func (roundRobin) expectedGames(c counts) int { return c.pairings * c.settings.GamesPerPairing }

func (roundRobin) fixedPairs(entrants int) [][][2]int { return berger(entrants) }

func (roundRobin) nextRound(t *Tournament) *Round {
	if t.Status != Open && !slices.ContainsFunc(t.entrants, func(e *entrant) bool { return len(e.toCome) > 0 }) {
		return nil
	}
	return &Round{Number: t.opened + 1}
}

func (roundRobin) closing(status Status) *Event { return &Event{Closed: status} }

// tieBreaks are Sonneborn-Berger scores.
func (roundRobin) tieBreaks(t *Tournament, scores []Standing) []float64 {
	return t.sumOverOpponents(scores, func(wins, draws, _ int) float64 { return float64(wins) + float64(draws)/2 })
}

// berger returns the pairs of each round of a round robin, as the Berger tables have
// them but counting entrants from 0. In an odd field the entrant who would meet the last number
// has a bye.
func berger(entrants int) (rounds [][][2]int) {
	n := entrants + entrants%2
	last := n - 1 // All others go round a circle.
	for round := range last {
		var pairs [][2]int
		pivot := round * n / 2 % last
		switch {
		case last == entrants: // The field is odd, so the pivot has a bye.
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
