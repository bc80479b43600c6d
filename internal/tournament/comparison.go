package tournament

import (
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// A Comparison is the head-to-head result of two entrants, from the first one's side. Forfeits are not in it.
type Comparison struct {
	// Player and Opponent are ids.
	Player, Opponent    string
	Wins, Draws, Losses int
	Pairs               rating.Pairs
}

// A pairCounter counts a pairing's games in pairs, from the side of its first entrant.
type pairCounter struct {
	finished rating.Pairs
	// halfFinished has the score of each pair in which only one game has ended, by the pair's number.
	halfFinished map[int]int
}

// noScore stands in for the half points of a game that ended without a result.
const noScore = -1

// add counts the nth game of the pairing, from 0. A pair with an unscored game is left out.
func (c *pairCounter) add(nth int, outcome match.Outcome) {
	halfPoints := noScore
	switch outcome {
	case match.Drawn:
		halfPoints = 1
	case match.WonBy(match.Mover(nth)): // The first entrant is X in the first game, O in the second, and so on.
		halfPoints = 2
	case match.WonBy(match.Mover(nth).Opponent()):
		halfPoints = 0
	}
	other, finishesPair := c.halfFinished[nth/2]
	if !finishesPair {
		c.halfFinished[nth/2] = halfPoints
		return
	}
	delete(c.halfFinished, nth/2)
	if halfPoints != noScore && other != noScore {
		c.finished[halfPoints+other]++
	}
}

// comparisons returns the comparison of a tournament with two entrants, and otherwise nothing.
func (t *Tournament) comparisons() []Comparison {
	if len(t.entrants) != 2 {
		return nil
	}
	first, second := t.entrants[0], t.entrants[1]
	if a, b := first.player.Place, second.player.Place; b != 0 && (a == 0 || b < a) { // A computer has no place.
		first, second = second, first
	}
	c := Comparison{Player: first.player.ID, Opponent: second.player.ID}
	if len(t.pairings) > 0 { // Two entrants meet only once.
		p := &t.pairings[0]
		c.Wins, c.Draws, c.Losses, c.Pairs = p.wins[0], p.draws, p.wins[1], p.pairs.finished
		if t.entrants[p.entrants[0]] != first {
			c.Wins, c.Losses, c.Pairs = c.Losses, c.Wins, c.Pairs.Reversed()
		}
	}
	return []Comparison{c}
}
