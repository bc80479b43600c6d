package referee

import (
	"container/list"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// lockPatience bounds the wait behind calls that are stuck on the store.
const lockPatience = 3 * time.Second

// A room is one game in memory.
type room struct {
	id       match.ID
	watchers atomic.Int32
	// namesVersion is the store's from before the names in match were loaded.
	namesVersion atomic.Int64

	// locked holds a token while someone reads or writes the game in the store,
	// and guards readAt. It is taken before mu, and watchers that are up to date
	// never need it.
	locked chan struct{}
	// readAt is when the last read of the store began.
	readAt time.Time

	mu sync.Mutex
	// match has been committed. It is nil until the game is loaded.
	match *match.Match
	// head names the last event of match. Changing it takes both locks, and reading it either.
	head store.Head
	// suspicion is why match may differ from the store.
	suspicion suspicion
	// changed is closed at the next news. It is nil while nobody waits.
	changed chan struct{}

	// The cache's mutex guards the rest.
	users     int
	idle      *list.Element
	idleSince time.Time
	weight    int
}

// A suspicion is what has been heard of a game since it was last read.
type suspicion struct {
	// hinted is the highest version that some server says it has stored.
	hinted int
	// staleMarks counts the other signs, such as a write that failed.
	staleMarks int
}

func newRoom(id match.ID) *room {
	return &room{id: id, locked: make(chan struct{}, 1), head: store.Head{ID: id}}
}

func (rm *room) lock(ctx context.Context) error {
	select {
	case rm.locked <- struct{}{}:
		return nil
	default:
	}
	select {
	case rm.locked <- struct{}{}:
		return nil
	case <-time.After(lockPatience):
		return fmt.Errorf("%w: an earlier call on game %s is still waiting for it", store.ErrUnavailable, rm.id)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (rm *room) unlock() { <-rm.locked }

// peek returns the game, and whether there is no reason to think it is behind
// the store.
func (rm *room) peek() (m *match.Match, fresh bool) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	return rm.match, rm.match != nil && rm.suspicion.staleMarks == 0 && rm.match.Version >= rm.suspicion.hinted
}

// news returns a channel that is closed when the game may have changed.
func (rm *room) news() <-chan struct{} {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if rm.changed == nil {
		rm.changed = make(chan struct{})
	}
	return rm.changed
}

// publish shows everyone a committed game, whose last event has a tag. The caller
// holds the lock.
func (rm *room) publish(m *match.Match, tag int32) {
	rm.mu.Lock()
	changed := rm.match != m
	rm.match = m
	rm.head = store.Head{ID: rm.id, Version: m.Version, Tag: tag}
	rm.mu.Unlock()
	if changed {
		rm.wake()
	}
}

// markStale makes the next user read the store, and wakes the watchers to be that user.
func (rm *room) markStale() {
	rm.mu.Lock()
	rm.suspicion.staleMarks++
	rm.mu.Unlock()
	rm.wake()
}

// compare marks the room as stale unless its log ends where the store's does.
func (rm *room) compare(stored store.Head) {
	rm.mu.Lock()
	same := rm.head == stored
	rm.mu.Unlock()
	if !same {
		rm.markStale()
	}
}

// hint notes that the store holds a version, to the same end as markStale.
func (rm *room) hint(version int) {
	rm.mu.Lock()
	rm.suspicion.hinted = max(rm.suspicion.hinted, version)
	behind := rm.match == nil || rm.match.Version < version
	rm.mu.Unlock()
	if behind {
		rm.wake()
	}
}

func (rm *room) suspected() suspicion {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	return rm.suspicion
}

// clear forgets what was suspected before a read of the store, unless more has been
// heard since. Even a hint of a later version goes, as the store may have lost that.
func (rm *room) clear(before suspicion) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	rm.suspicion.staleMarks -= before.staleMarks
	if rm.suspicion.hinted == before.hinted {
		rm.suspicion.hinted = 0
	}
}

func (rm *room) wake() {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if rm.changed != nil {
		close(rm.changed)
		rm.changed = nil
	}
}
