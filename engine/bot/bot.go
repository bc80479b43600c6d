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
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

// MaxSize is the side of the largest board that the computer plays on.
const MaxSize = 64

// ErrTooLarge means that a board is larger than MaxSize.
var ErrTooLarge = errors.New("the board is too large for the computer")

const defaultThinkTime = 400 * time.Millisecond

// A Player chooses moves. The zero value plays at Hard.
type Player struct {
	// Level is how well it plays. Zero means Hard.
	Level Level
	// ThinkTime is how long Hard and Expert may think about a move. Zero means
	// 400 ms. However short it is, they do a few milliseconds' work, which is
	// enough to be perfect up to 4×4.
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
	position, err := positionOf(g)
	if err != nil {
		return engine.Cell{}, err
	}
	limits := search.Limits{Time: cmp.Or(p.ThinkTime, defaultThinkTime)}
	var move engine.Cell
	switch p.Level {
	case Easy:
		move = easyMove(position, random)
	case Medium:
		move = mediumMove(position, random)
	case Hard, 0:
		limits.Positions = hardPositions
		move = bestMove(ctx, g, position, limits, random)
	case Expert:
		move = bestMove(ctx, g, position, limits, random)
	default:
		return engine.Cell{}, fmt.Errorf("unknown computer level %d", p.Level)
	}
	if err := ctx.Err(); err != nil {
		return engine.Cell{}, err
	}
	return move, nil
}

func positionOf(g *engine.Game) (*search.Position, error) {
	if g.Rules().Size > MaxSize {
		return nil, fmt.Errorf("%w: the maximum size is %dx%[2]d", ErrTooLarge, MaxSize)
	}
	return search.NewPosition(g, search.Tuned()), nil
}
