package bot

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// Solve returns how g ends if both sides play perfectly from here. It answers
// at once up to 4×4, and on a larger board may run until ctx ends. In renju it
// proves only wins, so give it a context that does end.
func Solve(ctx context.Context, g *engine.Game) (engine.Status, error) {
	if g.Status() != engine.InProgress {
		return g.Status(), nil
	}
	p, err := positionOf(g)
	if err != nil {
		return engine.InProgress, err
	}
	solver := solve.New(g, math.MaxInt)
	if solver != nil {
		defer solver.Close()
	}
	// The solver is the one to prove a draw, and the search is far quicker to find a win. They take ever longer turns.
	for turn := time.Millisecond; ctx.Err() == nil; turn *= 2 {
		if solver != nil {
			solver.Allow(ctx, turn, leastSolving)
			if value, ok := solver.Value(); ok {
				return statusOf(g, value), nil
			}
		}
		s := search.NewSearcher(ctx, p, search.Limits{Time: turn}, unvaried())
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
