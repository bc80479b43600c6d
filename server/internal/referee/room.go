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

	// locked holds a token while someone reads or writes the game in the store,
	// and guards the two fields below it. It is taken before mu, and watchers that
	// are up to date never need it.
	locked chan struct{}
	// head names the last event of match.
	head store.Head
	// readAt is when the last read of the store began.
	readAt time.Time

	mu sync.Mutex
	// match has been committed. It is nil until the game is loaded.
	match *match.Match
	// stale says that a write has failed since match was read.
	stale bool
	// hinted is a version that some server says it has stored.
	hinted int
	// changed is closed at the next news. It is nil while nobody waits.
	changed chan struct{}

	// The cache's mutex guards the rest.
	users     int
	idle      *list.Element
	idleSince time.Time
	weight    int
}

func newRoom(id match.ID) *room {
	return &room{id: id, locked: make(chan struct{}, 1), head: store.Head{Game: id}}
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
	return rm.match, rm.match != nil && !rm.stale && rm.match.Version >= rm.hinted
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
	rm.head = store.Head{Game: rm.id, Version: m.Version, Tag: tag}
	rm.mu.Lock()
	changed := rm.match != m
	rm.match = m
	rm.stale = false
	rm.mu.Unlock()
	if changed {
		rm.wake()
	}
}

// markStale notes that the store may be ahead, so that the next user reads it,
// and wakes the watchers to be that user. The caller holds the lock.
func (rm *room) markStale() {
	rm.mu.Lock()
	rm.stale = true
	rm.mu.Unlock()
	rm.wake()
}

// hint notes that the store holds a version, to the same end as markStale.
func (rm *room) hint(version int) {
	rm.mu.Lock()
	rm.hinted = max(rm.hinted, version)
	behind := rm.match == nil || rm.match.Version < version
	rm.mu.Unlock()
	if behind {
		rm.wake()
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
