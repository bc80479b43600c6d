package logcache

import (
	"container/list"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// An Entry is one log in memory.
type Entry[S any] struct {
	cache *Cache[S]
	id    match.ID

	// locked holds a token while someone reads or appends to the log in the store. It is taken before mu.
	// A reader that finds the entry up to date does not need it.
	locked chan struct{}
	// weight is set with the lock held, and so only while the entry has users.
	weight int

	mu sync.Mutex
	// state has been committed, up to head.
	state S
	head  store.Head
	// readAt is when the last successful read of the store began.
	readAt    time.Time
	staleness staleness
	// announced is the last event that has come from another server, until it is applied or skipped.
	announced *cluster.Change
	changed   jobs.Broadcast

	// The cache's mutex guards the rest, though users may be read without it.
	users     atomic.Int32
	idle      *list.Element
	idleSince time.Time
}

// staleness is why an entry may differ from the store.
type staleness struct {
	// expected is the highest version that some server says it has stored.
	expected int
	// invalidations counts the other signs, such as a write that failed.
	invalidations int
}

// ID returns the id of the log.
func (e *Entry[S]) ID() match.ID { return e.id }

// Users returns how many have acquired the entry and not yet released it.
func (e *Entry[S]) Users() int { return int(e.users.Load()) }

// Head returns where the log ends in memory.
func (e *Entry[S]) Head() store.Head {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.head
}

// Lock waits until nobody else on this server is reading or appending to the log.
func (e *Entry[S]) Lock(ctx context.Context) error {
	select {
	case e.locked <- struct{}{}:
		return nil
	default:
	}
	var timeout <-chan time.Time
	if limit := e.cache.config.LockTimeout; limit != 0 {
		timeout = time.After(limit)
	}
	select {
	case e.locked <- struct{}{}:
		return nil
	case <-timeout:
		return fmt.Errorf("%w: timed out waiting for an earlier call on %s", store.ErrUnavailable, e.id)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Unlock undoes Lock.
func (e *Entry[S]) Unlock() { <-e.locked }

// Set publishes a state that has been committed up to a head. The caller holds the lock.
func (e *Entry[S]) Set(state S, head store.Head) {
	e.set(state, head)
	e.wake()
}

func (e *Entry[S]) set(state S, head store.Head) {
	e.weight = 0
	if head.Version > 0 {
		e.weight = e.cache.config.Weight(state)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.state, e.head = state, head
}

// Changed returns a channel that is closed when the log may have changed. Take it before reading the state.
func (e *Entry[S]) Changed() <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.changed.Next()
}

// Invalidate makes the next user read the store, and wakes the waiters to be that user.
func (e *Entry[S]) Invalidate() {
	e.mu.Lock()
	e.staleness.invalidations++
	e.mu.Unlock()
	e.wake()
}

// Expect notes that the store holds a version, so that the entry catches up unless it has reached that.
func (e *Entry[S]) Expect(version int) {
	e.mu.Lock()
	e.staleness.expected = max(e.staleness.expected, version)
	behind := e.head.Version < version
	e.mu.Unlock()
	if behind {
		e.wake()
	}
}

func (e *Entry[S]) hear(change cluster.Change) {
	if change.Event != nil {
		e.mu.Lock()
		e.announced = new(change)
		e.mu.Unlock()
	}
	e.Expect(change.Head.Version)
}

func (e *Entry[S]) wake() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.changed.Wake()
}
