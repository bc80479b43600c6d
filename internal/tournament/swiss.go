package tournament

import "math/bits"

// swiss pairs each round after the previous round is over, so that entrants with similar scores play each other.
type swiss struct{}

func (swiss) hasRoundCount() bool { return true }

func (swiss) rounds(s Settings, entrants int) int {
	if s.Rounds != 0 {
		return s.Rounds
	}
	return bits.Len(uint(max(entrants, 2) - 1))
}

func (w swiss) computerGames(s Settings, entrants int) int {
	return min(s.GameCount(entrants), len(s.Computers)*w.rounds(s, entrants)*s.GamesPerPairing)
}

func (w swiss) expectedGames(c counts) int {
	s := c.settings
	remaining := (w.rounds(s, c.entrants) - c.opened) * ((c.entrants - c.withdrawn) / 2)
	return min((c.pairings+remaining)*s.GamesPerPairing, s.GameCount(c.entrants))
}

func (swiss) fixedPairs(int) [][][2]int { return nil }

func (w swiss) nextRound(t *Tournament) *Round {
	if t.opened >= w.rounds(t.Setup.Settings, len(t.entrants)) {
		return nil
	}
	pairs, bye := t.pairSwiss()
	if len(pairs) == 0 {
		return nil
	}
	return &Round{Number: t.opened + 1, Pairs: pairs, Bye: bye}
}

func (swiss) closeEvent(status Status) *Event { return &Event{Closed: status, FIDEBuchholz: true} }

// tieBreaks returns Buchholz scores.
func (swiss) tieBreaks(t *Tournament, scores []Standing) []float64 {
	if !t.plainBuchholz {
		return t.buchholz(scores)
	}
	return t.sumOverOpponents(scores, func(wins, draws, losses int) float64 {
		return float64(min(1, wins+draws+losses))
	})
}
