package tournament

// sumOverOpponents adds up the points of each entrant's opponents, weighted by the results against them.
func (t *Tournament) sumOverOpponents(scores []Standing, weight func(wins, draws, losses int) float64) []float64 {
	sums := make([]float64, len(scores))
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			sums[entrant] += weight(p.results(side)) * scores[p.entrants[1-side]].Points
		}
	}
	return sums
}

// buchholz adds up the points of each entrant's opponents, and treats unplayed rounds as article 16 of
// FIDE's tie-break regulations of 2023 does. An entrant's own unplayed round counts as an opponent with
// the entrant's own score. In an opponent's score, the rounds missed by withdrawing count as draws.
func (t *Tournament) buchholz(scores []Standing) []float64 {
	sums, adjusted := make([]float64, len(scores)), make([]float64, len(scores))
	missed := t.roundsMissedByWithdrawing()
	for i, e := range t.entrants {
		adjusted[i] = scores[i].Points + float64(missed[i]*t.Setup.Settings.GamesPerPairing)/2
		sums[i] = float64(missed[i]) * scores[i].Points
		if e.byeRound != 0 {
			sums[i] += scores[i].Points
		}
	}
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if p.ended() > p.unscored {
				sums[entrant] += adjusted[p.entrants[1-side]]
			} else if p.forfeited > 0 && !p.left[side] { // A win by forfeit is an unplayed round.
				sums[entrant] += scores[entrant].Points
			}
		}
	}
	return sums
}

// roundsMissedByWithdrawing counts, for each entrant, the rounds so far that came after their withdrawal
// or that they forfeited entirely.
func (t *Tournament) roundsMissedByWithdrawing() []int {
	lastAttended := make([]int, len(t.entrants))
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if p.started > 0 || !p.left[side] {
				lastAttended[entrant] = p.round
			}
		}
	}
	rounds := t.opened
	if t.roundCanceled {
		rounds--
	}
	missed := make([]int, len(t.entrants))
	for i, e := range t.entrants {
		if e.withdrawn {
			missed[i] = max(0, rounds-max(lastAttended[i], e.byeRound))
		}
	}
	return missed
}
