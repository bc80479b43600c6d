package referee

import (
	"context"
	"sync"
	"time"
)

// pollInterval bounds how long a watcher stays behind if a hint is lost unnoticed.
const pollInterval = 5 * time.Second

// overhear wakes this server's watchers for what other servers store. Hints
// make that quick, but nothing depends on them.
func (r *Referee) overhear(ctx context.Context) {
	poll := func() {
		ids := r.rooms.inUse()
		if len(ids) == 0 {
			return
		}
		heads, err := r.shared.Heads(ctx, ids)
		_ = r.uptime.observe(err) // The next poll may fare better.
		for _, head := range heads {
			r.rooms.hint(head)
		}
	}
	var wg sync.WaitGroup
	wg.Go(func() { every(ctx, pollInterval, poll) })
	r.shared.Listen(ctx, r.rooms.hint, poll)
	wg.Wait()
}
