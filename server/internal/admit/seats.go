package admit

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// callEndTimeout is an upper bound on how long a call keeps running after its game has been stored.
const callEndTimeout = 500 * time.Millisecond

// A SeatQuota limits each player's unfinished games, not counting tournament games. A call that takes a seat counts as
// one game while it runs, so that concurrent calls cannot exceed the quota.
type SeatQuota struct {
	games  *store.Reader
	limit  int
	bus    *cluster.Bus
	calls  *Quota[string]
	counts *lru.Cache[string, *gameCount]
}

// A gameCount is the cached count of one player's unfinished games.
type gameCount struct {
	// mu is held while the games are counted. It guards countedAt and upperBound.
	mu        sync.Mutex
	countedAt time.Time
	// upperBound is the last count from the store, plus one for each call that was in progress then or has started
	// since. As long as it is below the quota, the games do not have to be counted again.
	upperBound int
	// ended holds a channel that is closed when the next call ends.
	ended atomic.Pointer[chan struct{}]
}

func newGameCount() *gameCount {
	count := &gameCount{}
	count.ended.Store(new(make(chan struct{})))
	return count
}

// NewSeatQuota returns a quota of limit unfinished games per player, or nil if limit is unlimited.
func NewSeatQuota(games *store.Reader, limit int, bus *cluster.Bus) *SeatQuota {
	if limit == unlimited {
		return nil
	}
	return &SeatQuota{
		games: games, limit: limit, bus: bus,
		calls: newQuota[string]("unfinished games", limit, unlimited), counts: newCallerCache[string, *gameCount](),
	}
}

// Reserve checks that a player is allowed another unfinished game. If so, it counts that game against the quota until
// release is called.
func (q *SeatQuota) Reserve(ctx context.Context, player string) (release func(), err error) {
	if q == nil {
		return func() {}, nil
	}
	count := getOrCreate(q.counts, player, newGameCount)
	release = func() {
		q.calls.Return(player)
		close(*count.ended.Swap(new(make(chan struct{}))))
	}
	// A call that has stored its game is counted twice until it ends: once as a call, and once as a game. So if calls
	// in progress are the reason that the quota is full, wait for one to end and try again before rejecting this call.
	for {
		ended := *count.ended.Load()
		certain, err := q.take(ctx, player, count)
		if certain {
			return release, err
		}
		select {
		case <-ended:
		case <-time.After(callEndTimeout):
			return nil, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// take counts a call against a player's quota, or returns an error. certain is false if the quota is full only because
// of calls that are still in progress.
func (q *SeatQuota) take(ctx context.Context, player string, count *gameCount) (certain bool, err error) {
	count.mu.Lock()
	defer count.mu.Unlock()
	now := time.Now()
	if count.upperBound == 0 || count.upperBound >= q.limit || !q.bus.IsCurrent(count.countedAt, now) {
		inProgress := q.calls.heldBy(player)
		stored, err := q.games.CountUnfinishedOutsideTournaments(ctx, player)
		// A damaged game must not prevent its players from starting new games.
		if err != nil && !errors.Is(err, store.ErrDamaged) {
			return true, err
		}
		count.countedAt, count.upperBound = now, stored+inProgress
		if count.upperBound >= q.limit {
			return stored >= q.limit, q.calls.limitError()
		}
	}
	count.upperBound++
	return true, q.calls.Take(player)
}
