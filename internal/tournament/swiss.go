package tournament

import "math/bits"

// swiss is the scheduler for the Swiss system. It chooses a round's pairs after the previous round is over, so that
// entrants with similar scores play each other.
type swiss struct{ inRounds }

func (swiss) hasRoundCount() bool { return true }

func (swiss) rounds(s Settings, entrants int) int {
	if s.Rounds != 0 {
		return s.Rounds
	}
	return bits.Len(uint(max(entrants, 2) - 1))
}

func (w swiss) pairingCount(s Settings, entrants int) int {
	return min(w.rounds(s, entrants)*(entrants/2), roundRobin{}.pairingCount(s, entrants))
}

func (w swiss) computerGames(s Settings, entrants int) int {
	return min(s.GameCount(entrants), len(s.Computers)*w.rounds(s, entrants)*s.GamesPerPairing)
}

func (w swiss) expectedGames(c counts) int {
	s := c.settings
	remaining := w.remainingRounds(c) * ((c.entrants - c.withdrawn) / 2)
	return min((c.pairings+remaining)*s.GamesPerPairing, s.GameCount(c.entrants))
}

func (swiss) remainingRounds(c counts) int { return c.settings.Rounds - c.lastOpenedRound }

func (swiss) pauseDelaysGames() bool { return false }

func (swiss) hasComparisons(entrants int) bool { return entrants == 2 }

func (swiss) rankingScore(s Standing) float64 { return s.Points }

func (swiss) checkStart(*Tournament) error { return nil }

func (swiss) fixedPairs(_, _ int) [][][2]int { return nil }

// addLateEntrant does nothing, because the next round is paired from all entrants.
func (swiss) addLateEntrant(*Tournament) {}

func (swiss) countLateEntrant(*counts) {}

func (w swiss) outlook(t *Tournament) outlook {
	if t.lastOpenedRound >= w.rounds(t.Setup.Settings, len(t.entrants)) {
		return noRoundLeft
	}
	switch contenders := t.contenders(); {
	case roundIsPossible(withoutPaused(contenders)):
		return roundReady
	case roundIsPossible(contenders):
		return waitsForPaused
	default:
		return noRoundLeft
	}
}

func (swiss) nextRound(t *Tournament) Round {
	pairs, bye := t.pairSwiss()
	return Round{Number: t.lastOpenedRound + 1, Pairs: pairs, Bye: bye}
}

func (swiss) unpairedRounds(t *Tournament) (unpaired []unpairedRound) {
	for round := 1; round <= t.lastOpenedRound; round++ {
		for entrant, paired := range t.pairedIn(round) {
			if !paired {
				unpaired = append(unpaired, unpairedRound{round, entrant})
			}
		}
	}
	return unpaired
}

// closeEvent records that the final standings use FIDE's rules for unplayed rounds.
func (swiss) closeEvent(status Status) *Event { return &Event{Closed: status, FIDEBuchholz: true} }

// tieBreaks returns Buchholz scores, which follow FIDE's rules for unplayed rounds. A tournament that was closed by a
// release without those rules keeps the plain sum of the opponents' scores, so that its ranks do not change.
func (swiss) tieBreaks(t *Tournament, scores []Standing) []float64 {
	if !t.plainBuchholz {
		return t.buchholz(scores)
	}
	return t.sumOverOpponents(scores, func(wins, draws, losses int) float64 {
		return float64(min(1, wins+draws+losses))
	})
}
