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

// followPeers wakes this server's watchers for what other servers store, and for what
// the store has lost in a failover. Hints make that quick, but nothing depends on them.
func (r *Referee) followPeers(ctx context.Context) {
	poll := func() {
		rooms := r.cache.inUse()
		ids := make([]match.ID, len(rooms))
		for i, rm := range rooms {
			ids[i] = rm.id
		}
		heads, err := r.config.Reader.Heads(ctx, ids)
		if err != nil { // The next poll may fare better.
			return
		}
		for _, rm := range rooms {
			rm.compare(heads[rm.id])
		}
	}
	var wg sync.WaitGroup
	wg.Go(func() { schedule.Every(ctx, pollInterval, poll) })
	r.config.Shared.Listen(ctx, r.cache.hint, poll)
	wg.Wait()
}
