package director

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// A tournament that nobody is using stays in memory for idleLife, within a budget. It
// weighs one for each game and pairing, about 100 bytes, and roomWeight besides.
const (
	idleLife   = 2 * time.Minute
	idleBudget = 1_500_000
	roomWeight = 1000
)

// A room is one tournament in memory.
type room struct {
	id match.ID
	// lock is held to read or change state and head.
	lock *semaphore.Weighted
	// state has been committed, up to head. Its version is zero until the tournament is loaded.
	state  *tournament.Tournament
	head   store.Head
	weight atomic.Int64

	viewCache viewCache

	// The mutex of the rooms guards the rest.
	users  int
	usedAt time.Time
}

// forget makes the next user read the log from its start. The caller holds the lock.
func (rm *room) forget() {
	rm.state = tournament.New(rm.id)
	rm.head = store.Head{ID: rm.id}
	rm.weight.Store(0)
}

// rooms are all the tournaments in memory. A room stays while it has users, so a tournament never has two.
type rooms struct {
	mu   sync.Mutex
	byID map[match.ID]*room
}

func newRooms() *rooms { return &rooms{byID: map[match.ID]*room{}} }

// enter returns a tournament's room, which may be empty. Follow it with leave.
func (r *rooms) enter(id match.ID) *room {
	r.mu.Lock()
	defer r.mu.Unlock()
	rm := r.byID[id]
	if rm == nil {
		rm = &room{id: id, lock: semaphore.NewWeighted(1), viewCache: viewCache{lock: semaphore.NewWeighted(1)}}
		rm.forget()
		r.byID[id] = rm
	}
	rm.users++
	return rm
}

func (r *rooms) leave(rm *room) {
	r.mu.Lock()
	defer r.mu.Unlock()
	rm.users--
	rm.usedAt = time.Now()
	if rm.users == 0 && rm.weight.Load() == 0 {
		delete(r.byID, rm.id)
	}
}

// evict drops the rooms that have been idle too long, or longest once the budget is spent.
func (r *rooms) evict() {
	r.mu.Lock()
	defer r.mu.Unlock()
	var idle []*room
	for _, rm := range r.byID {
		if rm.users == 0 {
			idle = append(idle, rm)
		}
	}
	slices.SortFunc(idle, func(a, b *room) int { return b.usedAt.Compare(a.usedAt) })
	var weight int64
	for _, rm := range idle {
		weight += rm.weight.Load()
		if weight > idleBudget || time.Since(rm.usedAt) > idleLife {
			delete(r.byID, rm.id)
		}
	}
}

// inRoom calls use with a tournament locked, and with every change acknowledged so far.
func (d *Director) inRoom(ctx context.Context, id match.ID, use func(*room) error) error {
	rm := d.rooms.enter(id)
	defer d.rooms.leave(rm)
	if err := rm.lock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer rm.lock.Release(1)
	if err := d.catchUp(ctx, rm); err != nil {
		return err
	}
	return use(rm)
}
