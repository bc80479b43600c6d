package bot

import (
	"context"
	"math/rand/v2"
	"strconv"
	"time"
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
	// searches several moves ahead, and further along forcing lines.
	Hard Level = 3
)

// String returns "easy", "medium" or "hard".
func (l Level) String() string {
	switch l {
	case Easy:
		return "easy"
	case Medium:
		return "medium"
	case Hard:
		return "hard"
	default:
		return "Level(" + strconv.Itoa(int(l)) + ")"
	}
}

func easyMove(p *position, random *rand.Rand) cell {
	if c, n := p.winningCells(p.turn); n > 0 && random.IntN(4) > 0 {
		return c
	}
	if c, n := p.winningCells(p.turn.other()); n > 0 && random.IntN(3) == 0 {
		return c
	}
	moves := p.topCells(12, func(c cell) int32 { return 1 + p.prospects[c][p.turn].worth })
	return moves[random.IntN(len(moves))]
}

func mediumMove(p *position, random *rand.Rand) cell {
	if c, ok := p.forcedMove(); ok {
		return c
	}
	moves := p.promising(3)
	return moves[random.IntN(len(moves))]
}

// The solver is tried only when at most maxSolverCells cells are worth playing on.
const maxSolverCells = 36

func hardMove(ctx context.Context, p *position, thinkTime time.Duration) cell {
	if c, ok := p.forcedMove(); ok {
		return c
	}
	began := time.Now()
	if len(p.promising(maxSolverCells+1)) <= maxSolverCells {
		if c, ok := newSolver(p, newBudget(ctx, p, thinkTime/2)).move(); ok {
			return c
		}
	}
	if c, ok := newChainFinder(p, newBudget(ctx, p, thinkTime/4)).shortest(); ok {
		return c
	}
	return newSearcher(p, newBudget(ctx, p, thinkTime-time.Since(began))).move()
}
