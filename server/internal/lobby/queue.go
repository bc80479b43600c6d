package lobby

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// The kinds of ephemeral records. These strings are stored, so they must not change.
	waiterKind   = "seeker"
	positionKind = "seeker place"

	// positionLifetime is how long a player who has left the queue can return to the same position.
	positionLifetime = 10 * time.Second
	// writeBatchSize limits concurrent writes. It keeps each commit short, because players' moves wait for the same
	// commit.
	writeBatchSize = 128
)

// A waiter is a waiting player's matchmaking request in the queue.
type waiter struct {
	request request
	// lease is the lease of the server that queued the waiter. The waiter is valid only while that lease is held.
	lease int32
	// Player is the player's id. The queue stores no names, so it has nothing to erase when a player is deleted.
	Player string      `json:"player"`
	Rules  match.Rules `json:"rules"`
	Since  time.Time   `json:"since"`
}

// A savedPosition remembers the queue position of a waiter that has left, because clients renew a long poll by
// canceling it and calling again.
type savedPosition struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
}

// A queue is one server's access to the matchmaking queue. The waiters are ephemeral records, so every server sees
// them. It is not safe for concurrent use.
type queue struct {
	config Config
	// lease is this server's lease, as of the last call to waiters.
	lease int32
}

// waiters returns the waiters whose servers are alive.
func (q *queue) waiters(ctx context.Context) (_ map[request]waiter, err error) {
	if q.lease, err = q.config.Lease.Number(); err != nil {
		return nil, err
	}
	records, err := q.config.DB.Ephemerals(ctx, waiterKind)
	if err != nil {
		return nil, err
	}
	peers, err := q.config.Lease.Peers(ctx)
	if err != nil {
		return nil, err
	}
	waiters := make(map[request]waiter, len(records))
	for _, record := range records {
		wt := waiter{request: requestInKey(string(record.Name)), lease: record.Lease}
		alive := wt.lease == q.lease || slices.Contains(peers, wt.lease)
		if alive && json.Unmarshal([]byte(record.Value), &wt) == nil && wt.Player != "" {
			waiters[wt.request] = wt
		}
	}
	return waiters, nil
}

// deleteExpiredSavedPositions deletes the saved positions that have expired or cannot be parsed.
func (q *queue) deleteExpiredSavedPositions(ctx context.Context) error {
	records, err := q.config.DB.Ephemerals(ctx, positionKind)
	if err != nil {
		return err
	}
	old := slices.DeleteFunc(records, func(record store.Ephemeral) bool {
		_, valid := parsePosition(record.Value)
		return valid
	})
	return inBatches(old, func(record store.Ephemeral) error {
		return q.config.DB.Write(store.WriteOf(store.DeleteEphemeral(record.EphemeralKey)))
	})
}

func parsePosition(value string) (p savedPosition, valid bool) {
	err := json.Unmarshal([]byte(value), &p)
	return p, err == nil && time.Now().Before(p.Until)
}

// inBatches calls write for each item. The calls in a batch run concurrently, so that they share commits.
func inBatches[T any](items []T, write func(T) error) error {
	for batch := range slices.Chunk(items, writeBatchSize) {
		var group errgroup.Group
		for _, item := range batch {
			group.Go(func() error { return write(item) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// announce adds to w a notification to other servers that the queue has changed.
func (q *queue) announce(w *store.Write) {
	q.config.Bus.Attach(w, cluster.Change{Topic: cluster.Matchmaking})
}

// add puts a waiter in the queue, at its request's saved position if there is one. It returns store.ErrConflict if the
// request already has a game or was canceled, or if the player has been deleted.
func (q *queue) add(ctx context.Context, wt *waiter) error {
	value, err := q.config.DB.EphemeralValue(ctx, wt.request.keyOf(positionKind))
	if err != nil {
		return err
	}
	if p, valid := parsePosition(value); valid {
		wt.Since = p.Since
	}
	wt.lease = q.lease
	w := store.WriteOf(store.PutEphemeral(store.EphemeralOf(wt.request.keyOf(waiterKind), q.lease, wt)))
	w.Require(store.GameRequestIsNew(store.Request(wt.request)), store.PlayerNotDeleted(wt.Player))
	q.announce(&w)
	return q.config.DB.Write(w)
}

// withdraw removes a waiter from the queue and saves its position. The position outlives this server's lease.
func (q *queue) withdraw(wt waiter) error {
	position := savedPosition{Since: wt.Since, Until: time.Now().Add(positionLifetime)}
	saved := store.EphemeralOf(wt.request.keyOf(positionKind), 0, position)
	w := store.WriteOf(store.DeleteEphemeral(wt.request.keyOf(waiterKind)), store.PutEphemeral(saved))
	q.announce(&w)
	return q.config.DB.Write(w)
}

// inOrder returns the waiters sorted by waiting time, longest first.
func inOrder(waiters map[request]waiter) []waiter {
	return slices.SortedFunc(maps.Values(waiters), func(a, b waiter) int { return a.Since.Compare(b.Since) })
}
