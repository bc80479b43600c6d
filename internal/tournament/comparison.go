package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// A Comparison is the head-to-head result of two entrants, from the point of view of Player. It excludes the games
// that a withdrawal prevented from starting.
type Comparison struct {
	// Player and Opponent are player IDs.
	Player, Opponent string
	Score
	// Test is nil unless the tournament has an SPRT. Score then includes only the pairs that the test has counted.
	Test *TestStatus
}

// A Score holds one entrant's results against one opponent.
type Score struct {
	Wins, Draws, Losses int
	Pairs               rating.Pairs
}

// firstEntrant returns the index of the entrant from whose point of view the comparisons are made. Before the start,
// that is the entrant who comes first on the roster or, without a roster, joined first. The computer comes last.
func (t *Tournament) firstEntrant() int {
	if t.lastOpenedRound > 0 {
		return t.first
	}
	first := 0
	for i, e := range t.entrants {
		best := t.entrants[first]
		if !e.isComputer() && (best.isComputer() || e.player.RosterIndex < best.player.RosterIndex) {
			first = i
		}
	}
	return first
}

// comparisons compares the first entrant with each of the others, if those are the only pairings of the tournament.
func (t *Tournament) comparisons() (comparisons []Comparison) {
	if !t.Setup.Settings.scheduler().hasComparisons(len(t.entrants)) {
		return nil
	}
	first := t.firstEntrant()
	for i, opponent := range t.entrants {
		if i == first {
			continue
		}
		c := Comparison{Player: t.entrants[first].player.ID, Opponent: opponent.player.ID}
		if t.Setup.Settings.SPRT != nil {
			c.Score, c.Test = t.testStatus()
		} else {
			c.Score = t.scoreOf(opponent.games)
		}
		comparisons = append(comparisons, c)
	}
	return comparisons
}

// scoreOf returns the first entrant's score in the games of one pairing, which are given as indexes in t.games.
func (t *Tournament) scoreOf(games []int) (score Score) {
	for pair := range slices.Chunk(games, 2) {
		score.add(t.scoreOfPair(pair...), 1)
	}
	return score
}

// scoreOfPair returns the first entrant's score in a game pair, which is two consecutive games with the sides swapped.
// The pair counts in Score.Pairs only if both games are scored.
func (t *Tournament) scoreOfPair(games ...int) (score Score) {
	for _, i := range games {
		game := &t.games[i]
		switch side, won := game.winner(); {
		case won && t.pairings[game.Pairing].entrants[side] == t.first:
			score.Wins++
		case won:
			score.Losses++
		case game.outcome() == match.Drawn:
			score.Draws++
		}
	}
	if score.Wins+score.Draws+score.Losses == 2 {
		score.Pairs[2*score.Wins+score.Draws]++
	}
	return score
}

// add adds other to s if count is 1, and subtracts it if count is -1.
func (s *Score) add(other Score, count int) {
	s.Wins += count * other.Wins
	s.Draws += count * other.Draws
	s.Losses += count * other.Losses
	for class, pairs := range other.Pairs {
		s.Pairs[class] += count * pairs
	}
}
