package tournament

import "slices"

// A pairing is a meeting of two entrants, which consists of Settings.GamesPerPairing games.
type pairing struct {
	// entrants holds indexes in Tournament.entrants. The first entrant plays X in the first game.
	entrants [2]int
	round    int
	// started counts the games that have started. forfeited counts the games that a withdrawal prevented from starting.
	started, forfeited int
	// firstGame is the index in Tournament.games of the first game. It is valid only if that game has started.
	firstGame int
	// withdrew records, for each of the two entrants, whether they withdrew before the pairing's round was over or
	// while its games were waiting.
	withdrew [2]bool
	// delayed is true if the pairing's games were due, but had to wait for a paused entrant who has since resumed.
	delayed bool
	// wins, draws and unscored count the games that have ended, by the outcome that counts in the standings. rulings
	// counts the games for which that outcome is a ruling.
	wins                     [2]int
	draws, unscored, rulings int
}

// sides returns the entrants who play X and O in the game with the given zero-based index.
func (p *pairing) sides(nth int) [2]int { return [2]int{p.entrants[nth%2], p.entrants[1-nth%2]} }

// scored returns the number of games that were played and count as a win or a draw.
func (p *pairing) scored() int { return p.wins[0] + p.wins[1] + p.draws }

// results returns the results of the entrant at index side in p.entrants. A forfeited game is a loss for the entrant
// who withdrew and a win for the other entrant. If both withdrew, it is a loss for both.
func (p *pairing) results(side int) (wins, draws, losses int) {
	if p.withdrew[side] {
		return p.wins[side], p.draws, p.wins[1-side] + p.forfeited
	}
	return p.wins[side] + p.forfeited, p.draws, p.wins[1-side]
}

// points returns the points of the entrant at index side in p.entrants.
func (p *pairing) points(side int) float64 {
	wins, draws, _ := p.results(side)
	return float64(wins) + float64(draws)/2
}

// addPairing appends a pairing, which must not have started and must not belong to an earlier round than the last one.
func (t *Tournament) addPairing(p pairing) {
	if p.forfeited == 0 {
		for _, i := range p.entrants {
			t.entrants[i].pending = append(t.entrants[i].pending, len(t.pairings))
		}
	}
	t.pairings = append(t.pairings, p)
}

// removeFuturePairings removes and returns the pairings of the rounds that have not started.
func (t *Tournament) removeFuturePairings() []pairing {
	first := t.firstPairingOf(t.round() + 1)
	for _, e := range t.entrants {
		kept, _ := slices.BinarySearch(e.pending, first)
		e.pending = e.pending[:kept]
	}
	future := slices.Clone(t.pairings[first:])
	t.pairings = t.pairings[:first]
	return future
}

// withdraw marks an entrant as withdrawn, and forfeits their games that have not started.
func (t *Tournament) withdraw(e *entrant) {
	e.withdrawn = true
	e.setPaused(false)
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if t.entrants[entrant] == e && (p.round >= t.lastOpenedRound || slices.Contains(e.pending, i)) {
				p.withdrew[side] = true
			}
		}
	}
	for _, i := range slices.Clone(e.pending) {
		t.forfeit(&t.pairings[i])
		t.removePending(i)
	}
}

// forfeit forfeits the games of p that have not started.
func (t *Tournament) forfeit(p *pairing) {
	p.forfeited = t.Setup.Settings.GamesPerPairing - p.started
	t.finished += p.forfeited
	t.forfeited += p.forfeited
}

// removePending removes a pairing that has no more games to start from the pending lists of both of its entrants.
func (t *Tournament) removePending(pairing int) {
	for _, i := range t.pairings[pairing].entrants {
		e := t.entrants[i]
		if at, found := slices.BinarySearch(e.pending, pairing); found {
			e.pending = slices.Delete(e.pending, at, at+1)
		}
	}
}

// hasPending reports whether one of the selected pairings still has games to start.
func (t *Tournament) hasPending(selected func(*pairing) bool) bool {
	return slices.ContainsFunc(t.entrants, func(e *entrant) bool {
		return slices.ContainsFunc(e.pending, func(i int) bool { return selected(&t.pairings[i]) })
	})
}

// pairedIn returns, for each entrant, whether they have an opponent in the given round.
func (t *Tournament) pairedIn(round int) []bool {
	paired := make([]bool, len(t.entrants))
	for i := t.firstPairingOf(round); i < len(t.pairings) && t.pairings[i].round == round; i++ {
		for _, entrant := range t.pairings[i].entrants {
			paired[entrant] = true
		}
	}
	return paired
}

// firstPairingOf returns the index of the first pairing that belongs to the given round or a later one.
func (t *Tournament) firstPairingOf(round int) int {
	first, _ := slices.BinarySearchFunc(t.pairings, round, func(p pairing, round int) int { return p.round - round })
	return first
}
