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
	const noTimeLimit = 365 * 24 * time.Hour
	nodes = max(nodes, 1)
	found, err := estimate(ctx, g, nodes, search.Limits{Time: noTimeLimit, Nodes: nodes})
	return found.XShare, err
}

// estimate evaluates a game that is in progress. It first gives the solver solverNodes, which no time limit shortens,
// and then searches within the limits. The result has no Line, and Proved is set only by the solver.
func estimate(ctx context.Context, g *engine.Game, solverNodes int, limits search.Limits) (Analysis, error) {
	deadline := time.Now().Add(limits.Time)
	p, err := positionOf(g, search.Linear())
	if err != nil {
		return Analysis{}, err
	}
	if solver := solve.New(g, maxEstimateSolverCells); solver != nil {
		defer solver.Close()
		if solver.CellCount() <= fastSolveCells {
			solverNodes = max(solverNodes, minSolverNodes)
		}
		solver.SetBudget(ctx, 0, solverNodes)
		if value, ok := solver.Value(); ok {
			return proved(statusOf(g, value), nil), ctx.Err()
		}
	}
	limits.Time = time.Until(deadline)
	s := search.NewSearcher(ctx, p, limits, fixedRand())
	defer s.Close()
	return Analysis{XShare: xShareOf(g, s.Best(false))}, ctx.Err()
}
