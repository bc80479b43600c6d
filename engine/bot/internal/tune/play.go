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

// maxMoves is where a game is called a draw.
const maxMoves = 130

// A lesson is what one position of a game has to teach.
type lesson struct {
	// features is nil unless the position is fit to be estimated, and share is then what its side to move could expect.
	features []search.Feature
	share    float64
	// choices is nil unless a move was chosen from among several, in a position that was not lost.
	choices []search.Choice
	chosen  int
}

// inParallel calls play for each game, with a generator that depends only on the seed and the game's number.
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

func think(p *search.Position, positions int, random *rand.Rand) search.Result {
	s := search.NewSearcher(context.Background(), p, search.Limits{Time: time.Hour, Positions: positions}, random)
	defer s.Close()
	return s.Best(false)
}

// opening returns a few stones near each other, anywhere on the board, that a short search finds about even.
func opening(model *search.Model, random *rand.Rand) *engine.Game {
	for {
		g, _ := engine.New(engine.Rules{Size: search.TunedSize, WinLength: 5})
		row, col := random.IntN(15), random.IntN(15)
		for moves := 2 + random.IntN(6); g.MoveCount() < moves; {
			_ = g.Play(g.Turn(), engine.Cell{Row: row - 3 + random.IntN(7), Col: col - 3 + random.IntN(7)}) // Another is tried if this is refused.
		}
		if score := think(search.NewPosition(g, model), 1000, random).Score; max(score, -score) < search.Scale {
			return g
		}
	}
}

func selfPlay(model *search.Model, games, positions int, seed uint64) []lesson {
	lessons := make([][]lesson, games)
	inParallel(games, seed, func(n int, random *rand.Rand) { lessons[n] = learnFromGame(model, positions, random) })
	return slices.Concat(lessons...)
}

func learnFromGame(model *search.Model, positions int, random *rand.Rand) (lessons []lesson) {
	g := opening(model, random)
	for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
		p := search.NewPosition(g, model)
		result := think(p, positions, random)
		l := lesson{features: p.Features(), share: logistic(float64(result.Score) / search.Scale)}
		if choices, chosen := p.Choices(result.Move.Row, result.Move.Col); len(choices) > 1 && !result.Loses() {
			l.choices, l.chosen = choices, chosen
		}
		lessons = append(lessons, l)
		_ = g.Play(g.Turn(), result.Move) // A search returns only moves that are allowed.
	}
	// A position's worth is a blend of what the searches after it found, the nearer ones counting for more.
	const farsight = 0.7
	for i := len(lessons) - 2; i >= 0; i-- {
		lessons[i].share += farsight * (1 - lessons[i+1].share - lessons[i].share)
	}
	return lessons
}

// match returns the share of the points that one model takes from another, each opening being played from both sides.
func match(model, other *search.Model, openings, positions int, seed uint64) float64 {
	var halves atomic.Int64
	inParallel(openings, seed, func(_ int, random *rand.Rand) {
		start := opening(other, random)
		for _, side := range []engine.Mark{engine.X, engine.O} {
			g, models := start.Clone(), map[engine.Mark]*search.Model{side: model, side.Opponent(): other}
			for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
				_ = g.Play(g.Turn(), think(search.NewPosition(g, models[g.Turn()]), positions, random).Move)
			}
			halves.Add(map[engine.Mark]int64{side: 2, engine.None: 1}[g.Status().Winner()])
		}
	})
	return float64(halves.Load()) / float64(4*openings)
}
