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
	seekerKind = "seeker"
	placeKind  = "seeker place"

	// placeLife is how long a seeker who has left may come back to their place.
	placeLife = 10 * time.Second
	// writesAtOnce keeps short the commits that moves have to share.
	writesAtOnce = 128
)

// A seeker waits to be paired.
type seeker struct {
	request request
	// lease is the one under which the seeker stays in the queue.
	lease int32
	// Player is an id. The queue holds no names, so that it has none to erase.
	Player string      `json:"player"`
	Rules  match.Rules `json:"rules"`
	Since  time.Time   `json:"since"`
}

// A place is what remains of a seeker who has left, since clients renew a long
// call by hanging up and calling again.
type place struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
}

// A queue is one server's view of the seekers. They are ephemeral records, so
// every server sees them. It serves one goroutine.
type queue struct {
	config Config
	// lease is this server's, as of the last call of seekers.
	lease int32
}

// seekers returns the seekers whose servers are alive.
func (q *queue) seekers(ctx context.Context) (_ map[request]seeker, err error) {
	if q.lease, err = q.config.Lease.Number(); err != nil {
		return nil, err
	}
	records, err := q.config.DB.Ephemerals(ctx, seekerKind)
	if err != nil {
		return nil, err
	}
	peers, err := q.config.Lease.Peers(ctx)
	if err != nil {
		return nil, err
	}
	seekers := make(map[request]seeker, len(records))
	for _, record := range records {
		s := seeker{request: requestInKey(string(record.Name)), lease: record.Lease}
		alive := s.lease == q.lease || slices.Contains(peers, s.lease)
		if alive && json.Unmarshal([]byte(record.Value), &s) == nil && s.Player != "" {
			seekers[s.request] = s
		}
	}
	return seekers, nil
}

// forgetOldPlaces deletes the places that have run out, and any that cannot be read.
func (q *queue) forgetOldPlaces(ctx context.Context) error {
	records, err := q.config.DB.Ephemerals(ctx, placeKind)
	if err != nil {
		return err
	}
	old := slices.DeleteFunc(records, func(record store.Ephemeral) bool {
		_, kept := readPlace(record.Value)
		return kept
	})
	return inBatches(old, func(record store.Ephemeral) error {
		return q.config.DB.Write(store.WriteOf(store.DeleteEphemeral(record.Key)))
	})
}

func readPlace(value string) (p place, kept bool) {
	err := json.Unmarshal([]byte(value), &p)
	return p, err == nil && time.Now().Before(p.Until)
}

// inBatches makes a write for each item, some at a time so that they share commits.
func inBatches[T any](items []T, write func(T) error) error {
	for some := range slices.Chunk(items, writesAtOnce) {
		var group errgroup.Group
		for _, item := range some {
			group.Go(func() error { return write(item) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// announce makes a write tell other servers that the queue has changed.
func (q *queue) announce(w *store.Write) {
	q.config.Bus.Attach(w, cluster.Change{Topic: cluster.Matchmaking})
}

// add puts a seeker in the queue, in any earlier place that their request had. It
// fails with store.ErrConflict if the request has been answered or canceled, or the player deleted.
func (q *queue) add(ctx context.Context, s *seeker) error {
	value, err := q.config.DB.EphemeralValue(ctx, s.request.keyOf(placeKind))
	if err != nil {
		return err
	}
	if p, kept := readPlace(value); kept {
		s.Since = p.Since
	}
	s.lease = q.lease
	w := store.WriteOf(store.PutEphemeral(store.EphemeralOf(s.request.keyOf(seekerKind), q.lease, s)))
	w.Require(store.GameRequestIsNew(store.Request(s.request)), store.PlayerNotDeleted(s.Player))
	q.announce(&w)
	return q.config.DB.Write(w)
}

// withdraw takes a seeker out of the queue, and keeps their place, which outlasts this server's lease.
func (q *queue) withdraw(s seeker) error {
	kept := store.EphemeralOf(s.request.keyOf(placeKind), 0, place{Since: s.Since, Until: time.Now().Add(placeLife)})
	w := store.WriteOf(store.DeleteEphemeral(s.request.keyOf(seekerKind)), store.PutEphemeral(kept))
	q.announce(&w)
	return q.config.DB.Write(w)
}

// inOrder returns seekers with the longest waiting first.
func inOrder(seekers map[request]seeker) []seeker {
	return slices.SortedFunc(maps.Values(seekers), func(a, b seeker) int { return a.Since.Compare(b.Since) })
}
