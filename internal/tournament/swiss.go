package tournament

import "math/bits"

// swiss pairs each round once the one before is over, so that entrants with similar scores meet.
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
	toCome := (w.rounds(s, c.entrants) - c.opened) * ((c.entrants - c.withdrawn) / 2)
	return min((c.pairings+toCome)*s.GamesPerPairing, s.GameCount(c.entrants))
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

func (swiss) closing(status Status) *Event { return &Event{Closed: status, FIDEBuchholz: true} }

// tieBreaks are Buchholz scores.
func (swiss) tieBreaks(t *Tournament, scores []Standing) []float64 {
	if !t.plainBuchholz {
		return t.buchholz(scores)
	}
	return t.sumOverOpponents(scores, func(wins, draws, losses int) float64 {
		return float64(min(1, wins+draws+losses))
	})
}
