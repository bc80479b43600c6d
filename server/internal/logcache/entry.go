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

// An Entry is the cached state of one log.
type Entry[S any] struct {
	cache *Cache[S]
	id    match.ID

	// locked is the entry's lock. It holds a value while a goroutine reads the log from the store or appends to it.
	// It is acquired before mu. A reader that finds the entry up to date does not need it.
	locked chan struct{}
	// weight is the Config.Weight of state. It is written with the lock held, and so only while the entry is in use.
	weight int

	mu sync.Mutex
	// state is the result of the committed events up to head.
	state S
	head  store.Head
	// readAt is when the last successful read of the store began.
	readAt    time.Time
	staleness staleness
	// announced is the last event received from another server. It is cleared when it is applied or skipped.
	announced *cluster.Change
	changed   jobs.Broadcast

	// Cache.mu guards the remaining fields. The users field may also be read without it.
	users     atomic.Int32
	idle      *list.Element
	idleSince time.Time
}

// staleness records the reasons why an entry might differ from the store.
type staleness struct {
	// expected is the highest version that any server has reported storing.
	expected int
	// invalidations counts all other reasons, such as a failed write.
	invalidations int
}

// ID returns the ID of the log.
func (e *Entry[S]) ID() match.ID { return e.id }

// Users returns the number of callers that have acquired the entry and not yet released it.
func (e *Entry[S]) Users() int { return int(e.users.Load()) }

// Head returns the head of the cached log.
func (e *Entry[S]) Head() store.Head {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.head
}

// Lock acquires the entry's lock, which serializes this server's reads of the log from the store and its appends
// to the log. It fails if ctx is done or Config.LockTimeout expires first.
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

// Unlock releases the entry's lock.
func (e *Entry[S]) Unlock() { <-e.locked }

// Set caches a state that has been committed up to head, and wakes the waiters. The caller must hold the lock.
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

// Changed returns a channel that is closed when the log might have changed. Call it before reading the state.
func (e *Entry[S]) Changed() <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.changed.Next()
}

// Invalidate makes the next use of the entry read from the store. It wakes the waiters, so that one of them reads.
func (e *Entry[S]) Invalidate() {
	e.mu.Lock()
	e.staleness.invalidations++
	e.mu.Unlock()
	e.wake()
}

// Expect records that the store has the given version. If the entry is behind that version, its next use catches up.
func (e *Entry[S]) Expect(version int) {
	e.mu.Lock()
	e.staleness.expected = max(e.staleness.expected, version)
	behind := e.head.Version < version
	e.mu.Unlock()
	if behind {
		e.wake()
	}
}

func (e *Entry[S]) handleChange(change cluster.Change) {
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
