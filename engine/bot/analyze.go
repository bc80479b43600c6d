package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// An Analysis is the computer's evaluation of a position.
type Analysis struct {
	// Line is the principal variation: the expected sequence of moves, starting with the best move.
	// It is empty if the game is over. For a proven win, it continues to the end of the game if
	// the remaining moves can be found quickly.
	Line []engine.Move
	// Proved is the result of the game with perfect play, or InProgress if no result was proven.
	Proved engine.Status
	// XShare is X's expected score, from 0 (a loss) to 1 (a win). A draw counts as 0.5.
	XShare float64
}

// An Analyzer analyzes positions. The zero value thinks for 400 ms on one core.
type Analyzer struct {
	// ThinkTime is the time for one position. Zero means 400 ms.
	ThinkTime time.Duration
	// Threads is the number of cores to search on. Zero means one, and a number above
	// runtime.GOMAXPROCS means all of them.
	Threads int
}

// Analyze is short for Analyzer{ThinkTime: thinkTime}.Analyze(ctx, g).
func Analyze(ctx context.Context, g *engine.Game, thinkTime time.Duration) (Analysis, error) {
	return Analyzer{ThinkTime: thinkTime}.Analyze(ctx, g)
}

// Analyze analyzes the current position of g for about ThinkTime. If it finds a forced win, it can take
// up to twice that time, because it follows the win to the end of the game. It does not modify g. If ctx
// is done first, Analyze promptly returns the context's error.
func (analyzer Analyzer) Analyze(ctx context.Context, g *engine.Game) (Analysis, error) {
	if g.Status() != engine.InProgress {
		return proved(g.Status(), nil), nil
	}
	p, err := positionOf(g, search.Strongest(g.Rules()))
	if err != nil {
		return Analysis{}, err
	}
	start, allowed := time.Now(), cmp.Or(analyzer.ThinkTime, defaultThinkTime)
	solver := solve.New(g, maxSolverCells)
	limits := search.Limits{Time: allowed, Threads: usableThreads(analyzer.Threads)}
	if solver != nil {
		defer solver.Close()
		limits.Time = allowed / 3
		if solver.CellCount() <= fastSolveCells {
			limits = search.Limits{Time: time.Hour, Nodes: minSolverNodes / 10}
		}
	}
	s := search.NewSearcher(ctx, p, limits, fixedRand())
	defer s.Close()
	found := s.Prove()
	a := Analysis{Line: movesOf(g, s.Line(found, allowed)), XShare: xShareOf(g, found)}
	switch {
	case found.Wins():
		a = proved(statusOf(g, solve.Win), a.Line)
	case found.Loses():
		a = proved(statusOf(g, solve.Loss), a.Line)
	case solver != nil:
		solver.SetBudget(ctx, allowed-time.Since(start), minSolverNodes)
		a = withSolution(a, g, solver)
	}
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	if a.Proved == engine.InProgress { // Reserve 0 and 1 for proven results.
		a.XShare = min(max(a.XShare, 0.01), 0.99)
	}
	return a, nil
}

// xShareOf converts the score of a search in g to X's expected score.
func xShareOf(g *engine.Game, found search.Result) float64 {
	if g.Turn() == engine.O {
		return 1 - found.Share()
	}
	return found.Share()
}

// withSolution returns the analysis a with the solver's result added, or unchanged if the solver runs out of time.
// If the first move of a.Line is not optimal, it replaces the whole line with one optimal move.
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
	xShare := map[engine.Status]float64{engine.XWon: 1, engine.Draw: 0.5}[status]
	return Analysis{Line: line, Proved: status, XShare: xShare}
}

func movesOf(g *engine.Game, cells []engine.Cell) (moves []engine.Move) {
	mark := g.Turn()
	for _, c := range cells {
		moves = append(moves, engine.Move{Mark: mark, Cell: c})
		mark = mark.Opponent()
	}
	return moves
}

// statusOf converts a value for the side to move in g to the game's final status.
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

// fixedRand returns a random number generator with a fixed seed.
func fixedRand() *rand.Rand { return rand.New(rand.NewPCG(0, 0)) }
