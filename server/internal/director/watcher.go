package director

import (
	"context"
	"io"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

// lookInterval is how often a watched tournament is looked at, so changes within it come as one.
const lookInterval = 250 * time.Millisecond

// A Watcher follows a tournament. It has no queue: a slow one skips to the latest. It serves one goroutine.
type Watcher struct {
	director  *Director
	room      *room
	heartbeat time.Duration
	seen      *View
	// silentSince is when Next last returned a heartbeat or, after the first of those, a view.
	silentSince time.Time
}

// Watch returns a watcher, which asks for a heartbeat after each silence of some length,
// unless that is zero. Close it when done.
func (d *Director) Watch(id match.ID, heartbeat time.Duration) *Watcher {
	return &Watcher{director: d, room: d.rooms.enter(id), heartbeat: heartbeat}
}

// Next waits for the next view, or returns nil for a heartbeat. It returns io.EOF once it has shown the end.
func (w *Watcher) Next(ctx context.Context) (view *View, err error) {
	switch {
	case w.seen == nil:
		w.seen, err = w.director.look(ctx, w.room, time.Now())
		return w.seen, err
	case w.seen.Table.Summary.Status.Over():
		return nil, io.EOF
	}
	defer func() { w.silentSince = time.Now() }()
	for w.heartbeat == 0 || time.Since(w.silentSince) < w.heartbeat {
		// All watchers wake at the same ticks, so one look serves them all.
		now := time.Now()
		tick := now.Add(lookInterval - time.Duration(now.UnixNano())%lookInterval)
		select {
		case <-time.After(time.Until(tick)):
		case <-w.director.stopping:
			return nil, referee.ErrStopping
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if view, err = w.director.look(ctx, w.room, tick.Add(-time.Millisecond)); view != w.seen {
			w.seen = view
			return view, err
		}
	}
	return nil, nil
}

// Close lets the tournament leave memory.
func (w *Watcher) Close() { w.director.rooms.leave(w.room) }
