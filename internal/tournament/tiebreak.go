package tournament

// sumOverOpponents returns, for each entrant, the sum of their opponents' points, weighted by the entrant's results
// against each opponent.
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

// buchholz returns, for each entrant, the sum of their opponents' points. It handles unplayed rounds according to
// article 16 of the FIDE Tie-Break Regulations (2023):
//   - An entrant's own unplayed round counts as a round against an opponent who has the entrant's own score.
//   - In an opponent's score, the rounds that the opponent missed by withdrawing count as draws.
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
			} else if p.forfeited > 0 && !p.withdrew[side] { // A win by forfeit is an unplayed round.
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
			if p.started > 0 || !p.withdrew[side] {
				lastAttended[entrant] = p.round
			}
		}
	}
	rounds := t.lastOpenedRound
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
