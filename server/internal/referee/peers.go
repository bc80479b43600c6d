package referee

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
)

// pollInterval bounds how long a watcher stays behind if a hint is lost unnoticed.
const pollInterval = 5 * time.Second

// followPeers wakes this server's watchers for what other servers store. Hints
// make that quick, but nothing depends on them.
func (r *Referee) followPeers(ctx context.Context) {
	poll := func() {
		var ids []match.ID
		for _, rm := range r.cache.inUse() {
			ids = append(ids, rm.id)
		}
		if len(ids) == 0 {
			return
		}
		heads, _ := r.config.Shared.Versions(ctx, ids) // If this fails, the next poll may not.
		for _, head := range heads {
			r.cache.hint(head.Game, head.Version)
		}
	}
	var wg sync.WaitGroup
	wg.Go(func() { schedule.Every(ctx, pollInterval, poll) })
	r.config.Shared.Listen(ctx, r.cache.hint, poll)
	wg.Wait()
}
