package main

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/selfplay"
)

// maxMoves is the number of moves after which a game is adjudicated as a draw.
const maxMoves = 130

// A sample is the training data from one position of a game.
type sample struct {
	// features is nil if the position is not quiet. Otherwise target is the expected score of the side to move.
	features []search.Feature
	target   float64
	// choices holds the features of each candidate move, and chosen is the index of the move that the search chose.
	// choices is nil if there was only one candidate or the search found a forced loss.
	choices []search.MoveFeatures
	chosen  int
}

func opening(model search.Model, random *rand.Rand) *engine.Game {
	return selfplay.BalancedOpening(engine.Rules{Size: search.TunedSize, WinLength: 5}, 2, model, random)
}

func selfPlay(model search.Model, games, nodes int, seed uint64) []sample {
	samples := make([][]sample, games)
	selfplay.InParallel(games, seed, func(n int, random *rand.Rand) {
		samples[n] = samplesFromGame(model, nodes, random)
	})
	return slices.Concat(samples...)
}

func samplesFromGame(model search.Model, nodes int, random *rand.Rand) (samples []sample) {
	g := opening(model, random)
	for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
		p := search.NewPosition(g, model)
		result := selfplay.Search(p, nodes, random)
		s := sample{features: p.Features(), target: logistic(float64(result.Score) / search.Scale)}
		if choices, chosen := p.PolicyFeatures(result.Move.Row, result.Move.Col); len(choices) > 1 && !result.Loses() {
			s.choices, s.chosen = choices, chosen
		}
		samples = append(samples, s)
		_ = g.Play(g.Turn(), result.Move) // The search returns only legal moves.
	}
	// The target is a TD(λ) return: a weighted average of the search scores of this position and the later ones,
	// with weights that decrease exponentially.
	const lambda = 0.7
	for i := len(samples) - 2; i >= 0; i-- {
		samples[i].target += lambda * (1 - samples[i+1].target - samples[i].target)
	}
	return samples
}

// match returns the fraction of the points that model scores against other. Each opening is played twice, with
// the sides swapped.
func match(model, other search.Model, openings, nodes int, seed uint64) float64 {
	var halfPoints atomic.Int64
	selfplay.InParallel(openings, seed, func(_ int, random *rand.Rand) {
		start := opening(other, random)
		for _, side := range []engine.Mark{engine.X, engine.O} {
			g, models := start.Clone(), map[engine.Mark]search.Model{side: model, side.Opponent(): other}
			for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
				p := search.NewPosition(g, models[g.Turn()])
				_ = g.Play(g.Turn(), selfplay.Search(p, nodes, random).Move)
			}
			halfPoints.Add(map[engine.Mark]int64{side: 2, engine.None: 1}[g.Status().Winner()])
		}
	})
	return float64(halfPoints.Load()) / float64(4*openings)
}
