package tournament

// roundRobin pairs every entrant with every other entrant at the start. Rounds only determine the order of play.
type roundRobin struct{ inRounds }

func (roundRobin) hasRoundCount() bool { return false }

func (roundRobin) rounds(_ Settings, entrants int) int { return entrants + entrants%2 - 1 }

func (roundRobin) pairingCount(_ Settings, entrants int) int { return entrants * (entrants - 1) / 2 }

func (roundRobin) computerGames(s Settings, entrants int) int {
	return s.GameCount(entrants) - s.GameCount(entrants-len(s.Computers))
}

func (roundRobin) expectedGames(c counts) int { return c.pairings * c.settings.GamesPerPairing }

func (roundRobin) remainingRounds(counts) int { return 0 }

func (roundRobin) pauseDelaysGames() bool { return true }

func (roundRobin) hasComparisons(entrants int) bool { return entrants == 2 }

func (roundRobin) rankingScore(s Standing) float64 { return s.Points }

func (roundRobin) checkStart(*Tournament) error { return nil }

func (roundRobin) fixedPairs(entrants, _ int) [][][2]int { return berger(entrants) }

// maxRescheduled is the largest number of entrants for which a late entry reschedules the future rounds. That takes
// O(n²) time for n entrants, and is repeated whenever the log is read. Stored logs depend on this value.
const maxRescheduled = 100

// addLateEntrant pairs the newcomer with every other entrant. In a large tournament, it adds those pairings to the last
// round.
func (r roundRobin) addLateEntrant(t *Tournament) {
	newcomer := len(t.entrants) - 1
	added := make([]pairing, newcomer)
	for i, opponent := range t.entrants[:newcomer] {
		p := &added[i]
		side := (i + newcomer) % 2 // Sides alternate, for the newcomer and for an opponent of several newcomers.
		p.entrants[side], p.entrants[1-side] = i, newcomer
		if opponent.withdrawn {
			p.withdrew[side] = true
			t.forfeit(p)
		}
	}
	if len(t.entrants) <= maxRescheduled {
		r.schedule(t, append(t.removeFuturePairings(), added...))
		return
	}
	round := max(t.pairings[len(t.pairings)-1].round, t.round()+1)
	for _, p := range added {
		p.round = round
		t.addPairing(p)
	}
}

// schedule assigns pairings to the rounds after the current one, according to the Berger tables for the current number
// of entrants. A newcomer therefore plays alongside the others, and not after them.
func (r roundRobin) schedule(t *Tournament, future []pairing) {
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
	inLaterRound := func(p *pairing) bool { return p.round > t.lastOpenedRound && !t.hasPausedEntrant(p) }
	switch {
	case t.Status == Open, t.Setup.Settings.ManualRounds && t.hasPending(inLaterRound):
		return roundReady
	case t.isPlaying(func(p *pairing) bool { return p.delayed }):
		return catchingUp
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
