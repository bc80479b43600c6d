package logcache

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// LatestKnown returns a state that includes every change that this server has been notified of. It reads the store
// only if the cached state is known to be stale.
func (e *Entry[S]) LatestKnown(ctx context.Context) (S, error) { return e.get(ctx, time.Time{}) }

// Current returns a state that includes every change that any server has acknowledged to a client so far. Unlike
// LatestKnown, it does not rely on notifications, so it reads the store if other servers share it.
func (e *Entry[S]) Current(ctx context.Context) (S, error) { return e.get(ctx, time.Now()) }

func (e *Entry[S]) get(ctx context.Context, asOf time.Time) (S, error) {
	state, fresh := e.peek(asOf)
	if fresh {
		return state, nil
	}
	if err := e.Lock(ctx); err != nil {
		return state, err
	}
	defer e.Unlock()
	return e.CatchUp(ctx, asOf)
}

// IsCurrent reports whether the cached state includes every change that any server acknowledged before asOf.
func (e *Entry[S]) IsCurrent(asOf time.Time) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.cache.config.Bus.IsCurrent(e.readAt, asOf)
}

// peek returns the cached state, and whether CatchUp can return it without reading the store.
func (e *Entry[S]) peek(asOf time.Time) (state S, fresh bool) {
	config := &e.cache.config
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.head.Version == 0, e.head.Version < e.staleness.expected, e.staleness.invalidations > 0:
		return e.state, false
	case config.Outdated != nil && config.Outdated(e.state):
		return e.state, false
	default:
		return e.state, asOf.IsZero() || config.Bus.IsCurrent(e.readAt, asOf)
	}
}

// CatchUp is like LatestKnown if asOf is zero. Otherwise it is like Current, but guarantees only the changes that were
// acknowledged before asOf. This lets callers that waited for the lock together share one read. The caller must
// hold the lock.
func (e *Entry[S]) CatchUp(ctx context.Context, asOf time.Time) (S, error) {
	state, fresh := e.peek(asOf)
	if !fresh && e.applyAnnounced() {
		state, fresh = e.peek(asOf)
	}
	if fresh {
		return state, nil
	}
	return e.read(ctx)
}

// applyAnnounced applies the event that another server announced, if that event directly follows the head. This is
// safe because a notification arrives only after the event is visible to reads.
func (e *Entry[S]) applyAnnounced() (applied bool) {
	e.mu.Lock()
	state, head, next := e.state, e.head, e.announced
	e.announced = nil
	e.mu.Unlock()
	apply := e.cache.config.Apply
	if next == nil || apply == nil || head.Version == 0 {
		return false
	}
	if previous := (store.Head{ID: e.id, Version: next.Head.Version - 1, Tag: next.PreviousTag}); head != previous {
		return false
	}
	state, err := apply(state, *next.Event)
	if err != nil { // The read from the store that follows will report the error.
		return false
	}
	e.Set(state, next.Head)
	return true
}

func (e *Entry[S]) read(ctx context.Context) (S, error) {
	began := time.Now()
	e.mu.Lock()
	state, before, staleness := e.state, e.head, e.staleness
	e.mu.Unlock()

	state, head, err := e.cache.config.Read(ctx, state, before)
	discarded := errors.Is(err, store.ErrConflict)
	if discarded {
		var empty S
		state, head, err = e.cache.config.Read(ctx, empty, store.Head{ID: e.id})
	}
	if err != nil && head != before { // The read might have stopped before the end of the log.
		e.mu.Lock()
		e.staleness.invalidations++
		e.mu.Unlock()
	}
	e.set(state, head)
	if err == nil {
		e.markRead(began, staleness)
	}
	if discarded || head != before {
		e.wake()
	}
	return state, err
}

// markRead clears the staleness that was recorded before a read, and keeps any that was recorded during it. It
// clears the expected version even if the read did not reach it, because the store might have lost that version.
func (e *Entry[S]) markRead(began time.Time, before staleness) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.readAt = began
	e.staleness.invalidations -= before.invalidations
	if e.staleness.expected == before.expected {
		e.staleness.expected = 0
	}
}
