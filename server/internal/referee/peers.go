package referee

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// pollInterval bounds how long a watcher stays behind if a hint is lost unnoticed.
const pollInterval = 5 * time.Second

// A Listener is told of what any server stores, as in store.Shared. It must not block.
type Listener interface {
	Heard(store.Hint)
	Missed()
}

// Listen adds a listener, which hears nothing unless the store is shared. Call it before Run.
func (r *Referee) Listen(l Listener) { r.listeners = append(r.listeners, l) }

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
	heard := func(h store.Hint) {
		r.cache.hint(h.Game, h.Version)
		for _, l := range r.listeners {
			l.Heard(h)
		}
	}
	missed := func() {
		poll()
		for _, l := range r.listeners {
			l.Missed()
		}
	}
	r.config.Shared.Listen(ctx, heard, missed)
	wg.Wait()
}
