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
	// bestMove and Analyze use the exact solver (package solve) only if at most maxSolverCells cells can affect
	// the result.
	maxSolverCells = 36
	// If at most fastSolveCells cells can affect the result, as on 4×4, the solver is fast enough to choose
	// randomly among all optimal moves.
	fastSolveCells = 16
	// minSolverNodes is the number of nodes that the solver may visit even if it has no time left.
	minSolverNodes = 20_000
)

// bestMove returns an optimal move if the position can be solved in time, and otherwise the move that the
// heuristic search chooses.
func bestMove(
	ctx context.Context, g *engine.Game, p *search.Position, limits search.Limits, random *rand.Rand,
) engine.Cell {
	if c, ok := p.ForcedMove(); ok {
		return c
	}
	solver := solve.New(g, maxSolverCells)
	if solver == nil {
		return runSearch(ctx, p, limits, random).Move
	}
	defer solver.Close()
	start, allowed := time.Now(), limits.Time
	if solver.CellCount() <= fastSolveCells {
		solver.SetBudget(ctx, time.Hour, 0)
		// A lost position is left to the heuristic search, which is better at delaying the loss.
		if value, _ := solver.Value(); value != solve.Loss {
			c, _ := solver.Move(value, engine.Cell{Row: -1}, random)
			return c
		}
	}
	limits.Time = allowed / 3
	found := runSearch(ctx, p, limits, random)
	if found.Wins() {
		return found.Move
	}
	// First look for a move that is proven not to lose, and then for one that is proven to win.
	solver.SetBudget(ctx, allowed-time.Since(start), minSolverNodes)
	for _, target := range []solve.Value{solve.Draw, solve.Win} {
		if c, ok := solver.Move(target, found.Move, nil); ok {
			found.Move = c
		}
	}
	return found.Move
}

func runSearch(ctx context.Context, p *search.Position, limits search.Limits, random *rand.Rand) search.Result {
	start := search.NewSearcher
	if p.UsesNetwork() { // Only Expert uses the network. Hard must not gain strength from earlier searches.
		start = search.Resume
	}
	s := start(ctx, p, limits, random)
	defer s.Close()
	return s.Best(true)
}
