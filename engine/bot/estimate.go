package bot

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// maxEstimateSolverCells is like maxSolverCells, for Estimate. A small node budget rarely solves a larger position.
const maxEstimateSolverCells = 25

// Estimate returns X's expected score in the current position of g, from 0 (a loss) to 1 (a win). A position that
// is solved as a draw scores exactly 0.5. Unlike Analyze, it is limited by a number of search nodes and not by time,
// so its result does not depend on the machine or its load. It does not modify g. If ctx is done first, Estimate
// promptly returns the context's error.
func Estimate(ctx context.Context, g *engine.Game, nodes int) (xShare float64, err error) {
	if g.Status() != engine.InProgress {
		return proved(g.Status(), nil).XShare, nil
	}
	p, err := positionOf(g)
	if err != nil {
		return 0, err
	}
	nodes = max(nodes, 1)
	if solver := solve.New(g, maxEstimateSolverCells); solver != nil {
		defer solver.Close()
		if solver.CellCount() <= fastSolveCells {
			solver.SetBudget(ctx, 0, max(nodes, minSolverNodes))
		} else {
			solver.SetBudget(ctx, 0, nodes)
		}
		if value, ok := solver.Value(); ok {
			return proved(statusOf(g, value), nil).XShare, ctx.Err()
		}
	}
	const noTimeLimit = 365 * 24 * time.Hour
	s := search.NewSearcher(ctx, p, search.Limits{Time: noTimeLimit, Nodes: nodes}, fixedRand())
	defer s.Close()
	return xShareOf(g, s.Best(false)), ctx.Err()
}
