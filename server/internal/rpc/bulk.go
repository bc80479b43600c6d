package rpc

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// A game is costly from longGame moves, or with more than a crowd watching.
const (
	longGame = 100
	crowd    = 64
)

// bulk is the share of the cores for work that is cheap to ask for and costly to
// do: listing and replaying long games, and serving crowds of spectators.
// Callers queue for it instead of filling the scheduler, where everyone's moves
// would wait behind them.
var bulk = semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))

// inBulk does some work, after waiting its turn if it is costly.
func inBulk(ctx context.Context, costly bool, work func()) error {
	if costly {
		if err := bulk.Acquire(ctx, 1); err != nil {
			return err
		}
		defer bulk.Release(1)
		runtime.Gosched() // What the last in line has sent goes out first.
	}
	work()
	return nil
}
