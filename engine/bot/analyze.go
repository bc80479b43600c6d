package bot

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// An Analysis is the computer's view of a position.
type Analysis struct {
	// Line is the play that is expected, beginning with the best move. It is empty once
	// the game is over. Where a win is proved it runs to the end, if that can be found quickly.
	Line []engine.Move
	// Proved is how perfect play ends, or InProgress if that is not certain.
	Proved engine.Status
	// XShare is X's expected share of the points, from 0 to 1.
	XShare float64
}

// Analyze thinks about g for about some time, or 400 ms if that is zero, and may take as
// long again to follow a forced win to its end. It leaves g unchanged, and
// returns ctx's error promptly if ctx ends first.
func Analyze(ctx context.Context, g *engine.Game, thinkTime time.Duration) (Analysis, error) {
	if g.Status() != engine.InProgress {
		return proved(g.Status(), nil), nil
	}
	p, err := positionOf(g)
	if err != nil {
		return Analysis{}, err
	}
	began, allowed := time.Now(), cmp.Or(thinkTime, defaultThinkTime)
	solver := solve.New(g, maxSolverCells)
	limits := search.Limits{Time: allowed}
	if solver != nil {
		defer solver.Close()
		limits.Time = allowed / 3
		if solver.Cells() <= fewCells {
			limits = search.Limits{Time: time.Hour, Positions: leastSolving / 10}
		}
	}
	s := search.NewSearcher(ctx, p, limits, unvaried())
	defer s.Close()
	found := s.Prove()
	a := Analysis{Line: movesOf(g, s.Line(found, allowed)), XShare: 1 / (1 + math.Exp(-float64(found.Score)/search.Scale))}
	if g.Turn() == engine.O {
		a.XShare = 1 - a.XShare
	}
	switch {
	case found.Wins():
		a = proved(statusOf(g, solve.Win), a.Line)
	case found.Loses():
		a = proved(statusOf(g, solve.Loss), a.Line)
	case solver != nil:
		solver.Allow(ctx, allowed-time.Since(began), leastSolving)
		a = withSolution(a, g, solver)
	}
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	if a.Proved == engine.InProgress { // Only a proof is certain.
		a.XShare = min(max(a.XShare, 0.01), 0.99)
	}
	return a, nil
}

// withSolution returns an analysis with what a solver finds in time. It keeps the line if that begins with a perfect move.
func withSolution(a Analysis, g *engine.Game, solver *solve.Solver) Analysis {
	value, ok := solver.Value()
	if !ok {
		return a
	}
	if c, ok := solver.Move(value, a.Line[0].Cell, nil); !ok {
		return a
	} else if c != a.Line[0].Cell {
		a.Line = movesOf(g, []engine.Cell{c})
	}
	return proved(statusOf(g, value), a.Line)
}

func proved(status engine.Status, line []engine.Move) Analysis {
	return Analysis{Line: line, Proved: status, XShare: map[engine.Status]float64{engine.XWon: 1, engine.Draw: 0.5}[status]}
}

func movesOf(g *engine.Game, cells []engine.Cell) (moves []engine.Move) {
	mark := g.Turn()
	for _, c := range cells {
		moves = append(moves, engine.Move{Mark: mark, Cell: c})
		mark = mark.Opponent()
	}
	return moves
}

// statusOf returns how a game ends that has some value for the side to move.
func statusOf(g *engine.Game, value solve.Value) engine.Status {
	switch {
	case value == solve.Draw:
		return engine.Draw
	case (value == solve.Win) == (g.Turn() == engine.X):
		return engine.XWon
	default:
		return engine.OWon
	}
}

// unvaried returns a generator that is always the same.
func unvaried() *rand.Rand { return rand.New(rand.NewPCG(0, 0)) }
