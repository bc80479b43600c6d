package tournament

import (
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

// A pairCounter counts the results of game pairs, which are two consecutive games of a pairing with sides swapped.
// Scores are from the point of view of the pairing's first entrant.
type pairCounter struct {
	finished rating.Pairs
	// halfFinished maps the index of each game pair with only one finished game to that game's score in half points.
	halfFinished map[int]int
}

// noScore is used in place of the half points of a game that ended without a result.
const noScore = -1

// add records the outcome of the pairing's nth game, counted from 0. A pair with an unscored game is not counted.
func (c *pairCounter) add(nth int, outcome match.Outcome) {
	halfPoints := noScore
	switch outcome {
	case match.Drawn:
		halfPoints = 1
	case match.WonBy(match.SideOfMove(nth)): // The first entrant is X in the first game, O in the second, and so on.
		halfPoints = 2
	case match.WonBy(match.SideOfMove(nth).Opponent()):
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
		c.Wins, c.Draws, c.Losses, c.Pairs = p.wins[0], p.draws, p.wins[1], p.gamePairs.finished
		if t.entrants[p.entrants[0]] != first {
			c.Wins, c.Losses, c.Pairs = c.Losses, c.Wins, c.Pairs.Reversed()
		}
	}
	return []Comparison{c}
}
