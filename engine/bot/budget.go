package bot

import (
	"context"
	"math"
	"runtime"
	"time"
)

// Work is counted in cells visited, each of which takes a nanosecond or two.
const (
	minimumWork = 1_000_000 // done however short the time
	workPerLook = 200_000   // between looks at the clock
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
	return &budget{ctx: ctx, pos: p, began: time.Now(), allowed: allowed, nextLook: p.work + minimumWork}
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
