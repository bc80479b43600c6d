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
	Player, Opponent    string
	Wins, Draws, Losses int
	Pairs               rating.Pairs
}

// comparisons returns one Comparison if the tournament has exactly two entrants, and nil otherwise.
func (t *Tournament) comparisons() []Comparison {
	if len(t.entrants) != 2 {
		return nil
	}
	first, second := t.entrants[0], t.entrants[1]
	// Use roster order. The computer is not on the roster, so it comes second.
	if a, b := first.player.RosterIndex, second.player.RosterIndex; b != 0 && (a == 0 || b < a) {
		first, second = second, first
	}
	c := Comparison{Player: first.player.ID, Opponent: second.player.ID}
	if len(t.pairings) > 0 { // Two entrants have at most one pairing.
		p := &t.pairings[0]
		c.Wins, c.Draws, c.Losses, c.Pairs = p.wins[0], p.draws, p.wins[1], countGamePairs(t.games)
		if t.entrants[p.entrants[0]] != first {
			c.Wins, c.Losses, c.Pairs = c.Losses, c.Wins, c.Pairs.Reversed()
		}
	}
	return []Comparison{c}
}

// countGamePairs counts the results of game pairs, which are two consecutive games with sides swapped. games must be
// the games of one pairing, and the scores are those of its first entrant. A pair counts only if both games are scored.
func countGamePairs(games []startedGame) (pairs rating.Pairs) {
	for pair := range slices.Chunk(games, 2) {
		scored, halfPoints := 0, 0
		for _, game := range pair {
			switch side, won := game.winner(); {
			case won:
				scored++
				halfPoints += 2 * (1 - side)
			case game.outcome() == match.Drawn:
				scored++
				halfPoints++
			}
		}
		if scored == 2 {
			pairs[halfPoints]++
		}
	}
	return pairs
}
