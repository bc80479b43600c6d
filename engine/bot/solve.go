package bot

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// Solve returns the result of g if both sides play perfectly from the current position. It returns
// almost immediately for boards up to 4×4. On a larger board it might run until ctx is done, and
// then returns the context's error. In renju it can prove a win for either side but never a draw,
// so pass a context that has a deadline or will be canceled.
func Solve(ctx context.Context, g *engine.Game) (engine.Status, error) {
	if g.Status() != engine.InProgress {
		return g.Status(), nil
	}
	p, err := positionOf(g, search.Strongest(g.Rules()))
	if err != nil {
		return engine.InProgress, err
	}
	solver := solve.New(g, math.MaxInt)
	if solver != nil {
		defer solver.Close()
	}
	// Only the solver can prove a draw, but the heuristic search finds wins much faster.
	// Run them alternately, and double the time slice in each round.
	for slice := time.Millisecond; ctx.Err() == nil; slice *= 2 {
		if solver != nil {
			solver.SetBudget(ctx, slice, minSolverNodes)
			if value, ok := solver.Value(); ok {
				return statusOf(g, value), nil
			}
		}
		s := search.NewSearcher(ctx, p, search.Limits{Time: slice}, fixedRand())
		found := s.Prove()
		s.Close()
		switch {
		case found.Wins():
			return statusOf(g, solve.Win), nil
		case found.Loses():
			return statusOf(g, solve.Loss), nil
		case solver == nil && found.Exhausted:
			<-ctx.Done()
		}
	}
	return engine.InProgress, ctx.Err()
}
