package tournaments

import (
	"context"
	"io"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// updateInterval is the minimum time between a watcher's views. Changes within one interval are coalesced.
const updateInterval = 250 * time.Millisecond

// A Watcher follows a tournament. It has no queue, so a slow watcher skips to the latest view. It is not safe for
// concurrent use.
type Watcher struct {
	director  *Director
	entry     *entry
	heartbeat time.Duration
	seen      observation
	// lastUpdate is the time at which Next last returned, not counting the first view. It is zero until then, so that
	// the first heartbeat immediately follows the first view.
	lastUpdate time.Time
}

// Watch returns a Watcher for a tournament. If heartbeat is not zero, the watcher returns a heartbeat after each period
// of that length without an update. Call Close when done.
func (d *Director) Watch(id match.ID, heartbeat time.Duration) *Watcher {
	return &Watcher{director: d, entry: d.cache.Acquire(id), heartbeat: heartbeat}
}

// Next waits for the next view. It returns a nil view for a heartbeat, and io.EOF after it has returned the view of the
// finished tournament.
func (w *Watcher) Next(ctx context.Context) (_ *View, err error) {
	shown := w.seen.view
	switch {
	case shown == nil:
		w.seen, err = w.director.observeNow(ctx, w.entry)
		return w.seen.view, err
	case shown.Table.Summary.Status.Over():
		return nil, io.EOF
	}
	defer func() { w.lastUpdate = time.Now() }()
	var heartbeatDue <-chan time.Time
	if w.heartbeat != 0 {
		heartbeatDue = time.After(w.heartbeat - time.Since(w.lastUpdate))
	}
	for w.seen.view == shown {
		tick, err := w.waitForChange(ctx, heartbeatDue)
		if err != nil || tick.IsZero() {
			return nil, err
		}
		if w.seen, err = w.director.observe(ctx, w.entry, tick.Add(-time.Millisecond)); err != nil {
			return nil, err
		}
	}
	return w.seen.view, nil
}

// waitForChange waits until the view might have changed, and then until the next tick, whose time it returns. It
// returns the zero time if a heartbeat is due first. A tick is a multiple of updateInterval on the wall clock, so all
// watchers wake together and can share one observation.
func (w *Watcher) waitForChange(ctx context.Context, heartbeatDue <-chan time.Time) (tick time.Time, err error) {
	logChanged, presenceChanged := w.seen.logChanged, w.seen.presenceChanged
	var ticked <-chan time.Time
	awaitTick := func() {
		now := time.Now()
		tick = now.Add(updateInterval - time.Duration(now.UnixNano())%updateInterval)
		logChanged, presenceChanged, ticked = nil, nil, time.After(tick.Sub(now))
	}
	if w.seen.lagging {
		awaitTick()
	}
	for {
		select {
		case <-logChanged:
			awaitTick()
		case <-presenceChanged:
			awaitTick()
		case <-ticked:
			return tick, nil
		case <-heartbeatDue:
			return time.Time{}, nil
		case <-w.director.config.Jobs.Stopping():
			return time.Time{}, jobs.ErrStopping
		case <-ctx.Done():
			return time.Time{}, ctx.Err()
		}
	}
}

// Close releases the tournament, so that it can be evicted from the cache.
func (w *Watcher) Close() { w.entry.Release() }
