package bot

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// maxEstimateSolverCells is like maxSolverCells, for Estimate. A small node budget rarely solves a larger position.
const maxEstimateSolverCells = 25

// In an opening, the search overrates the side to move, and the first side in renju. These amounts, in units of
// search.Scale, come from a logistic regression of self-play results on the search's score, over about 4,000 openings
// on 15×15. The opening books must be generated again if they change.
const (
	tempoBias = 20
	renjuBias = 90
)

// Estimate returns X's expected score in the current position of g, from 0 (a loss) to 1 (a win). It is calibrated for
// judging openings, and a position that is solved as a draw scores exactly 0.5. Unlike Analyze, it is limited by a
// number of search nodes and not by time, so its result does not depend on the machine or its load. It does not modify
// g. If ctx is done first, Estimate promptly returns the context's error.
func Estimate(ctx context.Context, g *engine.Game, nodes int) (xShare float64, err error) {
	if g.Status() != engine.InProgress {
		return proved(g.Status(), nil).XShare, nil
	}
	const noTimeLimit = 365 * 24 * time.Hour
	nodes = max(nodes, 1)
	found, err := estimate(ctx, g, nodes, search.Limits{Time: noTimeLimit, Nodes: nodes})
	return found.XShare, err
}

// A BalanceCheck requires that Estimate, with the given number of nodes, differs from 0.5 by at most the tolerance.
type BalanceCheck struct {
	Nodes     int
	Tolerance float64
	// Correction is added to the estimate first, for searches that are known to misjudge X's chances.
	Correction float64
}

// IsBalanced reports whether the current position of g passes every check, so that each side can expect to score about
// half of the points. It stops at the first check that fails. If each check is longer and stricter than the previous
// one, most positions are therefore rejected cheaply.
func IsBalanced(ctx context.Context, g *engine.Game, checks []BalanceCheck) (bool, error) {
	for _, check := range checks {
		share, err := Estimate(ctx, g, check.Nodes)
		if err != nil || math.Abs(share+check.Correction-0.5) > check.Tolerance {
			return false, err
		}
	}
	return true, nil
}

// estimate evaluates an opening with Expert's model. It first gives the solver solverNodes, which no time limit
// shortens, and then searches within the limits. The result has no Line, and Proved is set only by the solver.
func estimate(ctx context.Context, g *engine.Game, solverNodes int, limits search.Limits) (Analysis, error) {
	deadline := time.Now().Add(limits.Time)
	p, err := positionOf(g, Expert.model(g.Rules()))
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
	found := s.Best(false)
	found.Score -= openingBias(g)
	return Analysis{XShare: xShareOf(g, found)}, ctx.Err()
}

// openingBias returns the amount by which the search overrates the side to move in an opening.
func openingBias(g *engine.Game) int {
	switch {
	case g.Rules().Variant != engine.Renju:
		return tempoBias
	case g.Turn() == g.Rules().First:
		return tempoBias + renjuBias
	default:
		return tempoBias - renjuBias
	}
}
