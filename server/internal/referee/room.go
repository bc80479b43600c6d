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

// floorPatience bounds the wait behind calls that are stuck on the store.
const floorPatience = 3 * time.Second

// A room is one game in memory.
type room struct {
	id match.ID
	// floor is held by whoever reads or writes the game in the store. It is
	// taken before mu, and watchers that are up to date never need it.
	floor chan struct{}

	// asked is when the last read of the store began. The floor guards it.
	asked time.Time

	mu      sync.Mutex
	match   *match.Match  // committed; nil until loaded
	unsure  bool          // a write has failed since match was read
	hinted  int           // a version that some server says it has stored
	changed chan struct{} // closed at the next news; nil while nobody waits

	watchers atomic.Int32

	// Guarded by rooms.mu.
	visitors  int
	idle      *list.Element
	idleSince time.Time
	weight    int
}

func (rm *room) takeFloor(ctx context.Context) error {
	select {
	case rm.floor <- struct{}{}:
		return nil
	default:
	}
	select {
	case rm.floor <- struct{}{}:
		return nil
	case <-time.After(floorPatience):
		return fmt.Errorf("%w: an earlier call on game %s is still waiting for it", store.ErrUnavailable, rm.id)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (rm *room) yieldFloor() { <-rm.floor }

// peek returns the game, and whether there is no reason to think it is behind
// the store.
func (rm *room) peek() (m *match.Match, current bool) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	return rm.match, rm.match != nil && !rm.unsure && rm.match.Version >= rm.hinted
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

// publish shows a committed game to everyone. The caller holds the floor.
func (rm *room) publish(m *match.Match) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	rm.unsure = false
	if rm.match != m {
		rm.match = m
		rm.wake()
	}
}

// doubt notes that the store may be ahead, so that the next visitor reads it,
// and wakes the watchers to be that visitor. The caller holds the floor.
func (rm *room) doubt() {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	rm.unsure = true
	rm.wake()
}

// hint notes that the store holds a version, to the same end as doubt.
func (rm *room) hint(version int) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if rm.hinted = max(rm.hinted, version); rm.match == nil || rm.match.Version < version {
		rm.wake()
	}
}

func (rm *room) wake() {
	if rm.changed != nil {
		close(rm.changed)
		rm.changed = nil
	}
}
