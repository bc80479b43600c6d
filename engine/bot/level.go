package bot

import (
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/solve"
)

// A Level is how well the computer plays.
type Level int

// The levels are listed from the weakest to the strongest.
const (
	// Easy builds its own lines, and may overlook a win or a threat.
	Easy Level = 1
	// Medium takes a win and blocks a loss, but looks no further ahead.
	Medium Level = 2
	// Hard is perfect where it can solve the board in time. Elsewhere it
	// searches a few moves ahead, and further along forcing lines.
	Hard Level = 3
	// Expert is Hard with a search that goes on for as long as it may think.
	Expert Level = 4
)

// String returns "easy", "medium", "hard" or "expert".
func (l Level) String() string {
	switch l {
	case Easy:
		return "easy"
	case Medium:
		return "medium"
	case Hard:
		return "hard"
	case Expert:
		return "expert"
	default:
		return "Level(" + strconv.Itoa(int(l)) + ")"
	}
}

const (
	// Easy and Medium choose at random among this many of the moves that look best.
	easyChoices   = 10
	mediumChoices = 3
	// hardPositions is how many positions Hard looks at.
	hardPositions = 500
)

func easyMove(p *search.Position, random *rand.Rand) engine.Cell {
	if c, ok := p.WinningMove(); ok && random.IntN(4) > 0 {
		return c
	}
	if c, ok := p.BlockingMove(); ok && random.IntN(3) == 0 {
		return c
	}
	return p.LikelyMove(easyChoices, false, random)
}

func mediumMove(p *search.Position, random *rand.Rand) engine.Cell {
	if c, ok := p.ForcedMove(); ok {
		return c
	}
	return p.LikelyMove(mediumChoices, true, random)
}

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
