package main

import (
	"math"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/selfplay"
)

// lambda is the weight of the later positions in the target of a position.
const lambda = 0.7

// A sample is one position, and what the network should learn from it.
type sample struct {
	search.Example
	// target is the expected score of the side to move.
	target float32
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// samplesOf replays a game, and returns a sample for each position that a search could evaluate.
func samplesOf(game selfplay.Game) (samples []sample) {
	g, _ := engine.Arrange(game.Rules, game.Opening) // The opening has been played before.
	p := search.NewPosition(g, search.Linear())
	for i, target := range targetsOf(game) {
		turn := game.Turns[i]
		if example, ok := p.Example(turn.Best); ok {
			if (search.Result{Score: turn.Score}).Loses() { // No move is good in a lost position.
				example.Best = -1
			}
			samples = append(samples, sample{example, float32(target)})
		}
		p.Play(turn.Played)
	}
	return samples
}

// targetsOf returns the TD(λ) return of each turn. That is a weighted average of the search scores of the turn and the
// later ones, with weights that decrease exponentially. The average stops at a move that the search did not choose.
func targetsOf(game selfplay.Game) []float64 {
	turns := game.Turns
	targets := make([]float64, len(turns))
	for i := len(turns) - 1; i >= 0; i-- {
		result := search.Result{Score: turns[i].Score}
		targets[i] = logistic(float64(result.Score) / search.Scale)
		decided := result.Wins() || result.Loses()
		switch isLast := i == len(turns)-1; {
		case isLast && game.Won:
			targets[i] = 1
		case isLast && turns[i].Forced: // The move filled the board, or the game was abandoned after it.
			targets[i] = 0.5
		case turns[i].Forced:
			targets[i] = 1 - targets[i+1]
		case !isLast && !decided && turns[i].Played == turns[i].Best:
			targets[i] += lambda * (1 - targets[i+1] - targets[i])
		}
	}
	return targets
}
