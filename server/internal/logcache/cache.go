// Package logcache keeps in memory the state that results from replaying a log: a game or a tournament.
//
// The log in the store is the truth. An entry is advanced only after a commit, so nobody sees what a crash
// could undo. A stale entry cannot cause a wrong write, because every append names the head that it follows.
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

// Config describes one kind of log, whose replay gives a state S. The zero S is the state of the empty log.
type Config[S any] struct {
	Bus  *cluster.Bus
	Jobs *jobs.Runner
	// Topic is where other servers announce their appends.
	Topic cluster.Topic

	// Read applies the stored events that follow a head to the state at that head. It returns how far it has
	// got, even with an error. ErrConflict makes the cache discard the state, and read the log from its start.
	Read func(ctx context.Context, state S, head store.Head) (S, store.Head, error)
	// Apply, unless nil, applies an event that has come with an announcement. It must not change the old state.
	Apply func(state S, e store.Event) (S, error)
	// Outdated, unless nil, reports whether a state needs a Read although its log may be unchanged.
	Outdated func(state S) bool
	// Heads returns where logs end in the store.
	Heads func(ctx context.Context, ids []match.ID) (map[match.ID]store.Head, error)

	// An entry that nobody is using is kept for IdleLife, while the weights of all such entries are within
	// Budget. One that weighs nothing is dropped at once.
	Weight   func(state S) int
	Budget   int
	IdleLife time.Duration
	// LockTimeout, unless zero, bounds the wait behind calls that are stuck on the store.
	LockTimeout time.Duration
}

// A Cache holds an entry for each log that is in use, or has been lately.
type Cache[S any] struct {
	config Config[S]

	mu      sync.Mutex
	entries map[match.ID]*Entry[S]
	// idle lists the entries without users, the longest idle first.
	idle       list.List
	idleWeight int
}

// New returns an empty cache, which follows the bus.
func New[S any](config Config[S]) *Cache[S] {
	c := &Cache[S]{config: config, entries: map[match.ID]*Entry[S]{}}
	config.Jobs.Every(time.Second, func(context.Context) { c.evictExpired() })
	config.Bus.SubscribeToPeers(config.Topic, c.hear)
	config.Bus.OnResync(c.resync)
	return c
}

// Acquire returns a log's entry, which may not have been read yet. It stays in the cache until it is
// released, so a log never has two.
func (c *Cache[S]) Acquire(id match.ID) *Entry[S] {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[id]
	if e == nil {
		e = &Entry[S]{cache: c, id: id, locked: make(chan struct{}, 1), head: store.Head{ID: id}}
		c.entries[id] = e
	} else if e.idle != nil {
		c.unlist(e)
	}
	e.users.Add(1)
	return e
}

// Release ends one use of the entry.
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
		c.evict(c.longestIdle())
	}
}

// Invalidate makes the next use of a log read the store. Call it after deleting the log.
func (c *Cache[S]) Invalidate(id match.ID) {
	if e := c.find(id); e != nil {
		e.Invalidate()
	}
}

// WakeAll wakes everyone who waits for a change, although no log has changed.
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

func (c *Cache[S]) hear(change cluster.Change) {
	if e := c.find(change.Head.ID); e != nil {
		e.hear(change)
	}
}

// resync invalidates the entries in use whose logs end elsewhere in the store. That finds lost
// announcements, and history that the store has lost in a failover.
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
	for c.idle.Len() > 0 && time.Since(c.longestIdle().idleSince) > c.config.IdleLife {
		c.evict(c.longestIdle())
	}
}

func (c *Cache[S]) longestIdle() *Entry[S] { return c.idle.Front().Value.(*Entry[S]) }

func (c *Cache[S]) evict(e *Entry[S]) {
	c.unlist(e)
	delete(c.entries, e.id)
}

func (c *Cache[S]) unlist(e *Entry[S]) {
	c.idle.Remove(e.idle)
	e.idle = nil
	c.idleWeight -= e.weight
}
