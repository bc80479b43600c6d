package bot

import (
	"context"
	"math"
	"runtime"
	"time"
)

// Work is counted in cells visited, each of which takes a nanosecond or two.
const (
	workPerCheck   = 250_000   // The clock is read only after this much work.
	smallBoardWork = 1_000_000 // This much solves any position up to 4×4.
)

const noTimeLimit = time.Duration(math.MaxInt64)

// A budget tells a search when to give up.
type budget struct {
	ctx       context.Context
	pos       *position
	began     time.Time
	allowed   time.Duration
	nextCheck int
	expired   bool
}

func newBudget(ctx context.Context, p *position, allowed time.Duration) *budget {
	b := &budget{ctx: ctx, pos: p, began: time.Now(), allowed: allowed, nextCheck: p.work + workPerCheck}
	if p.size <= 4 {
		b.nextCheck = p.work + smallBoardWork
	}
	return b
}

// checkExpired reports whether the search must stop. Once true it stays true, and
// any result found since it was last false must be discarded.
func (b *budget) checkExpired() bool {
	if !b.expired && b.pos.work >= b.nextCheck {
		runtime.Gosched() // A server's other goroutines should not wait for a search.
		b.nextCheck = b.pos.work + workPerCheck
		b.expired = b.ctx.Err() != nil || time.Since(b.began) >= b.allowed
	}
	return b.expired
}
