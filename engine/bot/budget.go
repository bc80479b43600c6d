package bot

import (
	"context"
	"math"
	"runtime"
	"time"
)

// Work is counted in cells visited, each of which takes a nanosecond or two.
const (
	workPerLook    = 250_000   // between looks at the clock, and before the first
	smallBoardWork = 1_000_000 // enough to solve any position up to 4×4
)

const forever = time.Duration(math.MaxInt64)

// A budget tells a search when to give up.
type budget struct {
	ctx      context.Context
	pos      *position
	began    time.Time
	allowed  time.Duration
	nextLook int
	spent    bool
}

func newBudget(ctx context.Context, p *position, allowed time.Duration) *budget {
	b := &budget{ctx: ctx, pos: p, began: time.Now(), allowed: allowed, nextLook: p.work + workPerLook}
	if p.size <= 4 {
		b.nextLook = p.work + smallBoardWork
	}
	return b
}

// exhausted reports whether to give up. Once it has said so it always will, and
// whatever was found since it last said no means nothing.
func (b *budget) exhausted() bool {
	if !b.spent && b.pos.work >= b.nextLook {
		runtime.Gosched() // A server has more pressing things to do.
		b.nextLook = b.pos.work + workPerLook
		b.spent = b.ctx.Err() != nil || time.Since(b.began) >= b.allowed
	}
	return b.spent
}
