package main

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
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

// inParallel calls play once for each game, on all CPUs. Each call gets a random number generator that depends
// only on seed and the game's number.
func inParallel(games int, seed uint64, play func(n int, random *rand.Rand)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for n := int(next.Add(1)) - 1; n < games; n = int(next.Add(1)) - 1 {
				play(n, rand.New(rand.NewPCG(seed, uint64(n))))
			}
		})
	}
	wg.Wait()
}

func runSearch(p *search.Position, nodes int, random *rand.Rand) search.Result {
	s := search.NewSearcher(context.Background(), p, search.Limits{Time: time.Hour, Nodes: nodes}, random)
	defer s.Close()
	return s.Best(false)
}

// opening returns a random opening that a short search evaluates as roughly balanced. It has a few stones close
// together, anywhere on the board.
func opening(model *search.Model, random *rand.Rand) *engine.Game {
	for {
		g, _ := engine.New(engine.Rules{Size: search.TunedSize, WinLength: 5})
		row, col := random.IntN(15), random.IntN(15)
		for moves := 2 + random.IntN(6); g.MoveCount() < moves; {
			c := engine.Cell{Row: row - 3 + random.IntN(7), Col: col - 3 + random.IntN(7)}
			_ = g.Play(g.Turn(), c) // If the move is illegal, the loop tries another.
		}
		if score := runSearch(search.NewPosition(g, model), 1000, random).Score; max(score, -score) < search.Scale {
			return g
		}
	}
}

func selfPlay(model *search.Model, games, nodes int, seed uint64) []sample {
	samples := make([][]sample, games)
	inParallel(games, seed, func(n int, random *rand.Rand) { samples[n] = samplesFromGame(model, nodes, random) })
	return slices.Concat(samples...)
}

func samplesFromGame(model *search.Model, nodes int, random *rand.Rand) (samples []sample) {
	g := opening(model, random)
	for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
		p := search.NewPosition(g, model)
		result := runSearch(p, nodes, random)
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
func match(model, other *search.Model, openings, nodes int, seed uint64) float64 {
	var halfPoints atomic.Int64
	inParallel(openings, seed, func(_ int, random *rand.Rand) {
		start := opening(other, random)
		for _, side := range []engine.Mark{engine.X, engine.O} {
			g, models := start.Clone(), map[engine.Mark]*search.Model{side: model, side.Opponent(): other}
			for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
				_ = g.Play(g.Turn(), runSearch(search.NewPosition(g, models[g.Turn()]), nodes, random).Move)
			}
			halfPoints.Add(map[engine.Mark]int64{side: 2, engine.None: 1}[g.Status().Winner()])
		}
	})
	return float64(halfPoints.Load()) / float64(4*openings)
}
