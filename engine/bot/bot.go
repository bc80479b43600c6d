// Package bot is a computer opponent for the games of package engine.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// MaxSize is the side of the largest board that the computer plays on.
const MaxSize = 64

// ErrTooLarge means that a board is larger than MaxSize.
var ErrTooLarge = errors.New("the board is too large for the computer")

const defaultThinkTime = 400 * time.Millisecond

// A Player chooses moves. The zero value plays as well as it can.
type Player struct {
	// Level is how well it plays. Zero means Hard.
	Level Level
	// ThinkTime is how long Hard may think about a move. Zero means 400 ms.
	// However short it is, Hard does a few milliseconds' work, which is enough
	// to be perfect up to 4×4.
	ThinkTime time.Duration
	// Rand chooses among equal moves. If it is nil, they are chosen
	// unpredictably and Move is safe for concurrent use.
	Rand *rand.Rand
}

// Move returns a move for the side whose turn it is. It leaves g unchanged, and
// returns ctx's error promptly if ctx ends first.
func (p Player) Move(ctx context.Context, g *engine.Game) (engine.Cell, error) {
	if g.Status() != engine.InProgress {
		return engine.Cell{}, engine.ErrGameOver
	}
	random := p.Rand
	if random == nil {
		random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	pos, err := newPosition(g, random)
	if err != nil {
		return engine.Cell{}, err
	}
	var move cell
	switch p.Level {
	case Easy:
		move = easyMove(pos, random)
	case Medium:
		move = mediumMove(pos, random)
	case Hard, 0:
		move = hardMove(ctx, pos, cmp.Or(p.ThinkTime, defaultThinkTime))
	default:
		return engine.Cell{}, fmt.Errorf("the computer has no level %d", p.Level)
	}
	if err := ctx.Err(); err != nil {
		return engine.Cell{}, err
	}
	return engine.Cell{Row: int(move) / pos.size, Col: int(move) % pos.size}, nil
}

// Solve returns how g ends if both sides play perfectly from here. It answers
// at once up to 4×4, and on a larger board may run until ctx ends.
func Solve(ctx context.Context, g *engine.Game) (engine.Status, error) {
	if g.Status() != engine.InProgress {
		return g.Status(), nil
	}
	pos, err := newPosition(g, rand.New(rand.NewPCG(0, 0)))
	if err != nil {
		return engine.InProgress, err
	}
	value := newSolver(pos, newBudget(ctx, pos, noTimeLimit)).value(loss, win)
	switch {
	case ctx.Err() != nil:
		return engine.InProgress, ctx.Err()
	case value == draw:
		return engine.Draw, nil
	case value == win && g.Turn() == engine.X, value == loss && g.Turn() == engine.O:
		return engine.XWon, nil
	default:
		return engine.OWon, nil
	}
}
