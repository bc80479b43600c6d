// Package logcache caches the state that results from replaying the log of a game or a tournament.
//
// The log in the store is the source of truth. A cache entry is updated only after a commit, so readers never see
// a change that a crash could undo. A stale cache entry cannot cause an incorrect write, because appends use
// optimistic concurrency: each one specifies the head that it expects the log to have.
package logcache

import (
	"container/list"
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Config describes one kind of log, whose replay produces a state S. The zero S is the state of the empty log.
type Config[S any] struct {
	Bus  *cluster.Bus
	Jobs *jobs.Runner
	// Topic is the bus topic in which other servers announce their appends.
	Topic cluster.Topic

	// Read applies the stored events after head to state, which is the state at head. It returns the state and head
	// that it reached, even if it fails. If it returns store.ErrConflict, the cache discards the state and reads
	// the log from the beginning.
	Read func(ctx context.Context, state S, head store.Head) (S, store.Head, error)
	// Apply, if not nil, applies an event that arrived in a notification. It must not modify the old state.
	Apply func(state S, e store.Event) (S, error)
	// Outdated, if not nil, reports whether a state needs a Read even if its log is unchanged.
	Outdated func(state S) bool
	// Heads returns the heads of the given logs in the store.
	Heads func(ctx context.Context, ids []match.ID) (map[match.ID]store.Head, error)

	// An unused cache entry is kept for IdleTimeout. Weight estimates how much memory a state uses. If the total weight
	// of the unused entries exceeds Budget, the least recently used ones are evicted. An unused entry with zero weight
	// is evicted immediately.
	Weight      func(state S) int
	Budget      int
	IdleTimeout time.Duration
	// LockTimeout, if not zero, limits how long Entry.Lock waits behind calls that are blocked on the store.
	LockTimeout time.Duration
}

// A Cache holds an Entry for each log that is in use or was used recently.
type Cache[S any] struct {
	config Config[S]

	mu      sync.Mutex
	entries map[match.ID]*Entry[S]
	// idle is the LRU list of unused entries, with the least recently used first.
	idle       list.List
	idleWeight int
}

// New returns an empty cache that is subscribed to the bus.
func New[S any](config Config[S]) *Cache[S] {
	c := &Cache[S]{config: config, entries: map[match.ID]*Entry[S]{}}
	config.Jobs.Every(time.Second, func(context.Context) { c.evictExpired() })
	config.Bus.SubscribeToPeers(config.Topic, c.handleChange)
	config.Bus.OnResync(c.resync)
	return c
}

// Acquire returns the cache entry for a log, which might not have been read from the store yet. The entry is not
// evicted until it is released, so a log never has two entries.
func (c *Cache[S]) Acquire(id match.ID) *Entry[S] {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[id]
	if e == nil {
		e = &Entry[S]{cache: c, id: id, locked: make(chan struct{}, 1), head: store.Head{ID: id}}
		c.entries[id] = e
	} else if e.idle != nil {
		c.removeFromIdle(e)
	}
	e.users.Add(1)
	return e
}

// Release undoes one call to Acquire.
func (e *Entry[S]) Release() {
	c := e.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.users.Add(-1) > 0 {
		return
	}
	if e.weight == 0 {
		delete(c.entries, e.id)
		return
	}
	e.idle = c.idle.PushBack(e)
	e.idleSince = time.Now()
	c.idleWeight += e.weight
	for c.idleWeight > c.config.Budget {
		c.evict(c.leastRecentlyUsed())
	}
}

// Invalidate makes the next use of a log read from the store. Call it after deleting the log.
func (c *Cache[S]) Invalidate(id match.ID) {
	if e := c.find(id); e != nil {
		e.Invalidate()
	}
}

// WakeAll wakes every goroutine that is waiting on Entry.Changed, even though no log has changed.
func (c *Cache[S]) WakeAll() {
	for _, e := range c.inUse() {
		e.wake()
	}
}

func (c *Cache[S]) find(id match.ID) *Entry[S] {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries[id]
}

func (c *Cache[S]) inUse() (entries []*Entry[S]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range c.entries {
		if e.idle == nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func (c *Cache[S]) handleChange(change cluster.Change) {
	if e := c.find(change.Head.ID); e != nil {
		e.handleChange(change)
	}
}

// resync invalidates each entry in use whose head differs from the head in the store. This detects lost
// notifications, and commits that the database lost in a failover.
func (c *Cache[S]) resync(ctx context.Context) error {
	entries := c.inUse()
	if len(entries) == 0 {
		return nil
	}
	ids := make([]match.ID, len(entries))
	for i, e := range entries {
		ids[i] = e.id
	}
	heads, err := c.config.Heads(ctx, ids)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if e.Head() != heads[e.id] {
			e.Invalidate()
		}
	}
	return nil
}

func (c *Cache[S]) evictExpired() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.idle.Len() > 0 && time.Since(c.leastRecentlyUsed().idleSince) > c.config.IdleTimeout {
		c.evict(c.leastRecentlyUsed())
	}
}

func (c *Cache[S]) leastRecentlyUsed() *Entry[S] { return c.idle.Front().Value.(*Entry[S]) }

func (c *Cache[S]) evict(e *Entry[S]) {
	c.removeFromIdle(e)
	delete(c.entries, e.id)
}

func (c *Cache[S]) removeFromIdle(e *Entry[S]) {
	c.idle.Remove(e.idle)
	e.idle = nil
	c.idleWeight -= e.weight
}
