package tournaments

import (
	"context"
	"io"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// updateInterval is the minimum time between a watcher's views, so changes within it come as one.
const updateInterval = 250 * time.Millisecond

// A Watcher follows a tournament. It has no queue: a slow one skips to the latest. It serves one goroutine.
type Watcher struct {
	director  *Director
	entry     *entry
	heartbeat time.Duration
	seen      observation
	// silentSince is when Next last returned a heartbeat or, after the first of those, a view.
	silentSince time.Time
}

// Watch returns a watcher, which asks for a heartbeat after each silence of some length,
// unless that is zero. Close it when done.
func (d *Director) Watch(id match.ID, heartbeat time.Duration) *Watcher {
	return &Watcher{director: d, entry: d.cache.Acquire(id), heartbeat: heartbeat}
}

// Next waits for the next view, or returns nil for a heartbeat. It returns io.EOF once it has shown the end.
func (w *Watcher) Next(ctx context.Context) (_ *View, err error) {
	shown := w.seen.view
	switch {
	case shown == nil:
		w.seen, err = w.director.observeNow(ctx, w.entry)
		return w.seen.view, err
	case shown.Table.Summary.Status.Over():
		return nil, io.EOF
	}
	defer func() { w.silentSince = time.Now() }()
	var silence <-chan time.Time
	if w.heartbeat != 0 {
		silence = time.After(w.heartbeat - time.Since(w.silentSince))
	}
	for w.seen.view == shown {
		tick, err := w.waitForChange(ctx, silence)
		if err != nil || tick.IsZero() {
			return nil, err
		}
		if w.seen, err = w.director.observe(ctx, w.entry, tick.Add(-time.Millisecond)); err != nil {
			return nil, err
		}
	}
	return w.seen.view, nil
}

// waitForChange returns the first tick after the view may have changed, or zero if the silence ends first.
// All watchers wake at the same ticks, so one observation serves them all.
func (w *Watcher) waitForChange(ctx context.Context, silence <-chan time.Time) (tick time.Time, err error) {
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
		case <-silence:
			return time.Time{}, nil
		case <-w.director.config.Jobs.Stopping():
			return time.Time{}, jobs.ErrStopping
		case <-ctx.Done():
			return time.Time{}, ctx.Err()
		}
	}
}

// Close lets the tournament leave memory.
func (w *Watcher) Close() { w.entry.Release() }
