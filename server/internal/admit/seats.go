package admit

import (
	"context"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxUnfinishedGames is each player's quota.
const maxUnfinishedGames = 500

// A SeatQuota limits each player's unfinished games. A call for a seat counts as
// one while it runs, so that calls made together cannot overrun the quota.
type SeatQuota struct {
	games *store.Reader
	// shared says that players may take seats on other servers too.
	shared bool
	calls  *Quota[string]
	bounds *lru.Cache[string, *upperBound]
}

// An upperBound is the most games that a player can have: as many as were last
// counted, and one for each call since. Until it reaches the quota it spares a count.
type upperBound struct {
	sync.Mutex
	games int
}

// NewSeatQuota returns the quota for the games of a store.
func NewSeatQuota(games *store.Reader, shared bool) *SeatQuota {
	bounds, _ := lru.New[string, *upperBound](maxRemembered) // New fails only on a size below 1.
	return &SeatQuota{games, shared, NewQuota[string]("unfinished games", maxUnfinishedGames, 0), bounds}
}

// Reserve checks that a player has room for another game, and keeps that room
// until release is called.
func (q *SeatQuota) Reserve(ctx context.Context, player string) (release func(), err error) {
	if q == nil {
		return func() {}, nil
	}
	c := remembered(q.bounds, player, func() *upperBound { return &upperBound{} })
	c.Lock()
	defer c.Unlock()
	if q.shared || c.games == 0 || c.games >= maxUnfinishedGames {
		underWay := q.calls.heldBy(player)
		stored, err := q.games.CountUnfinished(ctx, player)
		if err != nil {
			return nil, err
		}
		c.games = stored + underWay
	}
	if c.games >= maxUnfinishedGames {
		return nil, q.calls.refusal()
	}
	c.games++
	return q.calls.reserve(player)
}
