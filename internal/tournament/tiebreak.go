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
//   - In an opponent's score, the missed rounds from which the opponent has not returned count as draws.
func (t *Tournament) buchholz(scores []Standing) []float64 {
	sums, adjusted := make([]float64, len(scores)), make([]float64, len(scores))
	for i, a := range t.absences() {
		adjusted[i] = scores[i].Points + float64(a.trailing*t.Setup.Settings.GamesPerPairing)/2
		sums[i] = float64(a.total) * scores[i].Points
		if t.entrants[i].byePoints > 0 {
			sums[i] += scores[i].Points
		}
	}
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if p.scored() > 0 {
				sums[entrant] += adjusted[p.entrants[1-side]]
			} else if p.forfeited > 0 && !p.withdrew[side] { // A win by forfeit is an unplayed round.
				sums[entrant] += scores[entrant].Points
			}
		}
	}
	return sums
}

// An absence counts the rounds of a Swiss tournament that an entrant missed or forfeited entirely.
type absence struct {
	// trailing counts only the rounds after the last one that the entrant attended.
	total, trailing int
}

// absences returns each entrant's absence in the rounds so far.
func (t *Tournament) absences() []absence {
	attended := make([][]int, len(t.entrants))
	for i, e := range t.entrants {
		if e.byeRound != 0 {
			attended[i] = []int{e.byeRound}
		}
	}
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if p.started > 0 || !p.withdrew[side] {
				attended[entrant] = append(attended[entrant], p.round)
			}
		}
	}
	rounds := t.lastOpenedRound
	if t.roundCanceled {
		rounds--
	}
	absences := make([]absence, len(t.entrants))
	for i := range absences {
		total, last := rounds, 0
		for _, round := range attended[i] {
			last = max(last, round)
			if round <= rounds {
				total--
			}
		}
		absences[i] = absence{total: total, trailing: max(0, rounds-last)}
	}
	return absences
}
