// Package bot implements a computer opponent for the games of package engine.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

// MaxSize is the largest board size that the computer supports.
const MaxSize = 64

// ErrTooLarge means that a board is larger than MaxSize.
var ErrTooLarge = errors.New("the board is too large for the computer")

const defaultThinkTime = 400 * time.Millisecond

// A Player chooses moves. The zero value plays at Hard.
type Player struct {
	// Level is the playing strength. Zero means Hard.
	Level Level
	// ThinkTime is the time limit for one move at the Hard and Expert levels. Zero means
	// 400 ms. Even with a shorter limit, these levels search for up to a few milliseconds,
	// which is enough for perfect play on boards up to 4×4. It also limits each step of
	// Swap2, at every level.
	ThinkTime time.Duration
	// Threads is the number of cores on which Expert searches for a move. Zero means one, and a
	// number above runtime.GOMAXPROCS means all of them. The other levels always use one.
	Threads int
	// Rand is used to choose among equally good moves and openings. If it is nil, the
	// choice is unpredictable and the Player is safe for concurrent use. Expert's moves
	// also depend on the speed of the machine, and on its earlier searches.
	Rand *rand.Rand
}

// Move returns a move for the side whose turn it is. It does not modify g.
// If ctx is done first, Move promptly returns the context's error.
func (p Player) Move(ctx context.Context, g *engine.Game) (engine.Cell, error) {
	if g.Status() != engine.InProgress {
		return engine.Cell{}, engine.ErrGameOver
	}
	position, err := positionOf(g, p.Level.model(g.Rules()))
	if err != nil {
		return engine.Cell{}, err
	}
	random := p.random()
	limits := search.Limits{Time: cmp.Or(p.ThinkTime, defaultThinkTime)}
	var move engine.Cell
	switch p.Level {
	case Easy:
		move = easyMove(position, random)
	case Medium:
		move = mediumMove(position, random)
	case Hard, 0:
		limits.Nodes = hardNodes
		move = bestMove(ctx, g, position, limits, random)
	case Expert:
		limits.Threads = usableThreads(p.Threads)
		move = bestMove(ctx, g, position, limits, random)
	default:
		return engine.Cell{}, unknownLevel(p.Level)
	}
	if err := ctx.Err(); err != nil {
		return engine.Cell{}, err
	}
	return move, nil
}

func (p Player) random() *rand.Rand {
	if p.Rand == nil {
		return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return p.Rand
}

// usableThreads limits a number of threads to the number of cores. More threads would only slow each other down.
func usableThreads(threads int) int { return min(threads, runtime.GOMAXPROCS(0)) }

func unknownLevel(level Level) error { return fmt.Errorf("unknown computer level %d", level) }

func checkSize(g *engine.Game) error {
	if g.Rules().Size > MaxSize {
		return fmt.Errorf("%w: the maximum size is %dx%[2]d", ErrTooLarge, MaxSize)
	}
	return nil
}

func positionOf(g *engine.Game, model search.Model) (*search.Position, error) {
	if err := checkSize(g); err != nil {
		return nil, err
	}
	return search.NewPosition(g, model), nil
}
