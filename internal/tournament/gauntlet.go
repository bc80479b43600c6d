package tournament

// gauntlet pairs the first entrant with each of the others, one opponent in each round. In all other respects it is
// played like a round robin.
type gauntlet struct{ roundRobin }

func (gauntlet) rounds(_ Settings, entrants int) int { return entrants - 1 }

func (gauntlet) pairingCount(_ Settings, entrants int) int { return entrants - 1 }

// computerGames assumes that the first entrant is the computer only if every entrant is. checkStart ensures that a late
// entry cannot change this.
func (gauntlet) computerGames(s Settings, entrants int) int {
	return min(s.GameCount(entrants), len(s.Computers)*s.GamesPerPairing)
}

func (gauntlet) checkStart(t *Tournament) error {
	switch {
	case len(t.Setup.Roster) > 0 && t.holderOf(1) == nil:
		return reject(ErrTooFewEntrants, "cannot start the gauntlet: the first entrant on the roster has not joined")
	case t.Setup.Settings.LateEntry && t.entrants[t.firstEntrant()].isComputer():
		return reject(ErrTooFewEntrants, "cannot start the gauntlet: with late entry, a player must join it first")
	default:
		return nil
	}
}

func (gauntlet) fixedPairs(entrants, first int) (rounds [][][2]int) {
	for opponent := range entrants {
		if opponent != first {
			rounds = append(rounds, [][2]int{{first, opponent}})
		}
	}
	return rounds
}

// addLateEntrant adds a round for the newcomer.
func (gauntlet) addLateEntrant(t *Tournament) {
	p := pairing{entrants: [2]int{t.first, len(t.entrants) - 1}, round: len(t.pairings) + 1}
	if t.entrants[t.first].withdrawn {
		p.withdrew[0] = true
		t.forfeit(&p)
	}
	t.addPairing(p)
}

func (gauntlet) countLateEntrant(c *counts) {
	c.pairings++
	if c.firstWithdrawn {
		c.addForfeits(c.settings.GamesPerPairing)
	}
}

func (gauntlet) hasComparisons(int) bool { return true }

// rankingScore returns the points per game, because the first entrant plays more games than the others.
func (gauntlet) rankingScore(s Standing) float64 {
	return s.Points / float64(max(1, s.Wins+s.Draws+s.Losses))
}

// tieBreaks returns zeros, because all entrants except one have the same opponent.
func (gauntlet) tieBreaks(_ *Tournament, scores []Standing) []float64 {
	return make([]float64, len(scores))
}
