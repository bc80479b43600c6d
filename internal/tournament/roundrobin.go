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

func (roundRobin) remainingRounds(counts) int { return 0 }

func (roundRobin) pauseDelaysGames() bool { return true }

func (roundRobin) fixedPairs(entrants int) [][][2]int { return berger(entrants) }

// addLateEntrant pairs the newcomer with every other entrant. It then assigns all pairings of future rounds to new
// rounds, according to the Berger tables for the new number of entrants. The newcomer therefore plays alongside the
// others, and not after them.
func (r roundRobin) addLateEntrant(t *Tournament) {
	newcomer := len(t.entrants) - 1
	future := t.removeFuturePairings()
	for i, opponent := range t.entrants[:newcomer] {
		var p pairing
		side := i % 2 // The opponents take turns to play X first.
		p.entrants[side], p.entrants[1-side] = i, newcomer
		if opponent.withdrawn {
			p.withdrew[side] = true
			t.forfeit(&p)
		}
		future = append(future, p)
	}

	table := make([][]pairing, r.rounds(t.Setup.Settings, len(t.entrants)))
	for _, p := range future {
		row := bergerRound(p.entrants, len(table))
		table[row] = append(table[row], p)
	}
	// Continue from the current position in the tables. If the newcomer takes the dummy's place, the other entrants
	// then keep their schedule.
	current := t.round()
	round := current
	for i := range table {
		pairings := table[(current+i)%len(table)]
		if len(pairings) > 0 {
			round++
		}
		for _, p := range pairings {
			p.round = round
			t.addPairing(p)
		}
	}
}

func (roundRobin) countLateEntrant(c *counts) {
	c.pairings += c.entrants
	c.addForfeits(c.withdrawn * c.settings.GamesPerPairing)
}

func (roundRobin) outlook(t *Tournament) outlook {
	hasLaterRound := func(e *entrant) bool {
		return len(e.pending) > 0 && t.pairings[e.pending[len(e.pending)-1]].round > t.lastOpenedRound
	}
	switch {
	case t.Status == Open, t.Setup.Settings.ManualRounds && slices.ContainsFunc(t.entrants, hasLaterRound):
		return roundReady
	case t.unstartedGames() > 0:
		return waitsForPaused
	default:
		return noRoundLeft
	}
}

func (roundRobin) nextRound(t *Tournament) Round { return Round{Number: t.lastOpenedRound + 1} }

// unpairedRounds returns nothing. An entrant who sits out a round of a round robin neither gains nor loses anything.
func (roundRobin) unpairedRounds(*Tournament) []unpairedRound { return nil }

func (roundRobin) closeEvent(status Status) *Event { return &Event{Closed: status} }

// tieBreaks returns Sonneborn-Berger scores.
func (roundRobin) tieBreaks(t *Tournament, scores []Standing) []float64 {
	return t.sumOverOpponents(scores, func(wins, draws, _ int) float64 { return float64(wins) + float64(draws)/2 })
}
