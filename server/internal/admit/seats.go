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

// endTimeout is longer than a call goes on once its game is in the store.
const endTimeout = 500 * time.Millisecond

// A SeatQuota limits each player's unfinished games, apart from those of tournaments. A
// call for a seat counts as one while it runs, so that calls made together cannot overrun it.
type SeatQuota struct {
	games   *store.Reader
	limit   int
	bus     *cluster.Bus
	calls   *Quota[string]
	tallies *lru.Cache[string, *tally]
}

// A tally is what is known of one player's games.
type tally struct {
	// counting is held for each count, and guards countedAt and atMost.
	counting  sync.Mutex
	countedAt time.Time
	// atMost is as many games as were last counted, and one for each call since.
	// Until it reaches the quota it spares a count.
	atMost int
	// ended holds a channel that is closed when the next call ends.
	ended atomic.Pointer[chan struct{}]
}

func newTally() *tally {
	t := &tally{}
	t.ended.Store(new(make(chan struct{})))
	return t
}

// NewSeatQuota returns the quota for the games of a store, or nil if there is no limit.
func NewSeatQuota(games *store.Reader, limit int, bus *cluster.Bus) *SeatQuota {
	if limit == unlimited {
		return nil
	}
	tallies, _ := lru.New[string, *tally](maxRemembered) // New fails only on a size below 1.
	return &SeatQuota{games, limit, bus, NewQuota[string]("unfinished games", limit, unlimited), tallies}
}

// Reserve checks that a player has room for another game, and keeps that room
// until release is called.
func (q *SeatQuota) Reserve(ctx context.Context, player string) (release func(), err error) {
	if q == nil {
		return func() {}, nil
	}
	t := remembered(q.tallies, player, newTally)
	release = func() {
		q.calls.Return(player)
		close(*t.ended.Swap(new(make(chan struct{}))))
	}
	// A call that has stored its game counts twice until it ends, so a refusal waits for that.
	for {
		ended := *t.ended.Load()
		certain, err := q.take(ctx, player, t)
		if certain {
			return release, err
		}
		select {
		case <-ended:
		case <-time.After(endTimeout):
			return nil, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// take counts a call against a player, or refuses it. A refusal is uncertain if the
// calls under way make the difference.
func (q *SeatQuota) take(ctx context.Context, player string, t *tally) (certain bool, err error) {
	t.counting.Lock()
	defer t.counting.Unlock()
	now := time.Now()
	if t.atMost == 0 || t.atMost >= q.limit || !q.bus.IsCurrent(t.countedAt, now) {
		underWay := q.calls.heldBy(player)
		stored, err := q.games.CountUnfinishedOutsideTournaments(ctx, player)
		if err != nil && !errors.Is(err, store.ErrDamaged) { // A damaged game must not bar its players.
			return true, err
		}
		t.countedAt, t.atMost = now, stored+underWay
		if t.atMost >= q.limit {
			return stored >= q.limit, q.calls.refusal()
		}
	}
	t.atMost++
	return true, q.calls.Take(player)
}
