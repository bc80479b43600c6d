package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

const (
	// The solver is tried only when at most maxSolverCells cells matter. With at most
	// fewCells, as on 4×4, it is quick enough to choose among all the perfect moves.
	maxSolverCells = 36
	fewCells       = 16
	// leastSolving is how many positions the solver gets, however short the time.
	leastSolving = 20_000
)

// bestMove is perfect if the position can be solved in time, and otherwise the search's choice.
func bestMove(ctx context.Context, g *engine.Game, p *search.Position, limits search.Limits, random *rand.Rand) engine.Cell {
	if c, ok := p.ForcedMove(); ok {
		return c
	}
	solver := solve.New(g, maxSolverCells)
	if solver == nil {
		return think(ctx, p, limits, random).Move
	}
	defer solver.Close()
	began, allowed := time.Now(), limits.Time
	if solver.Cells() <= fewCells {
		solver.Allow(ctx, time.Hour, 0)
		if value, _ := solver.Value(); value != solve.Loss { // Otherwise the search is better at delaying a loss.
			c, _ := solver.Move(value, engine.Cell{Row: -1}, random)
			return c
		}
	}
	limits.Time = allowed / 3
	found := think(ctx, p, limits, random)
	if found.Wins() {
		return found.Move
	}
	// A move that is sure to hold comes first, and then any that is sure to win.
	solver.Allow(ctx, allowed-time.Since(began), leastSolving)
	for _, target := range []solve.Value{solve.Draw, solve.Win} {
		if c, ok := solver.Move(target, found.Move, nil); ok {
			found.Move = c
		}
	}
	return found.Move
}

func think(ctx context.Context, p *search.Position, limits search.Limits, random *rand.Rand) search.Result {
	s := search.NewSearcher(ctx, p, limits, random)
	defer s.Close()
	return s.Best(true)
}
