package lobby

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	seekerKind = "seeker"
	placeKind  = "seeker place"
	leaseKind  = "lobby lease"

	// leaseLife is how long seekers outlive their server.
	leaseLife = 3 * time.Second
	// placeLife is how long one who has left may come back to their place.
	placeLife = 10 * time.Second
	// writesAtOnce keeps short the commits that moves have to share.
	writesAtOnce = 128
)

// A seeker waits to be paired.
type seeker struct {
	request request
	// Player is an id. The queue holds no names, so that it has none to erase.
	Player string      `json:"player"`
	Rules  match.Rules `json:"rules"`
	Since  time.Time   `json:"since"`
	// Server names the lease on which the seeker stays in the queue.
	Server string `json:"server"`
}

// A lease says that a server's seekers are still there. Changes counts what it has
// done to the queue, so that others need not read the queue to see that it is the same.
type lease struct {
	Until   time.Time `json:"until"`
	Changes int       `json:"changes"`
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
	reader *store.Reader
	writer *store.Batcher
	server string
	lease  lease
	// unannounced says that this server has made changes that its lease does not count yet.
	unannounced bool
}

func newQueue(reader *store.Reader, writer *store.Batcher) *queue {
	return &queue{reader: reader, writer: writer, server: rand.Text()}
}

// renew renews this server's lease if that is due, or has changes to tell.
func (q *queue) renew() error {
	if !q.unannounced && time.Until(q.lease.Until) > leaseLife*2/3 {
		return nil
	}
	next := lease{Until: time.Now().Add(leaseLife).Round(0), Changes: q.lease.Changes}
	if q.unannounced {
		next.Changes++
	}
	err := q.writer.Write(store.WriteOf(store.PutEphemeral(store.EphemeralOf(q.leaseKey(), next))))
	if err == nil {
		q.lease = next
		q.unannounced = false
	}
	return err
}

// leave gives up this server's lease, and so all of its seekers at once.
func (q *queue) leave() {
	if time.Now().Before(q.lease.Until) {
		_ = q.writer.Write(store.WriteOf(store.DeleteEphemeral(q.leaseKey()))) // If this fails, the lease runs out.
	}
}

func (q *queue) leaseKey() store.Key { return store.Key{Kind: leaseKind, Name: []byte(q.server)} }

// peers returns the other servers that hold leases, with their counts of changes.
func (q *queue) peers(ctx context.Context) (map[string]int, error) {
	leases, err := readLive(ctx, q, leaseKind, func(l lease) bool { return time.Now().Before(l.Until) })
	peers := map[string]int{}
	for server, l := range leases {
		if server != q.server {
			peers[server] = l.Changes
		}
	}
	return peers, err
}

// seekers returns the seekers of this server and its peers.
func (q *queue) seekers(ctx context.Context, peers map[string]int) (map[request]seeker, error) {
	stored, err := readLive(ctx, q, seekerKind, func(s seeker) bool {
		_, atPeer := peers[s.Server]
		return s.Player != "" && (atPeer || s.Server == q.server)
	})
	seekers := make(map[request]seeker, len(stored))
	for name, s := range stored {
		s.request = requestInKey(name)
		seekers[s.request] = s
	}
	return seekers, err
}

// forgetOldPlaces removes the places that have run out.
func (q *queue) forgetOldPlaces(ctx context.Context) error {
	_, err := readLive(ctx, q, placeKind, func(p place) bool { return time.Now().Before(p.Until) })
	return err
}

// readLive returns the records of a kind by name. It removes those that are not
// live, and any that it cannot read.
func readLive[V any](ctx context.Context, q *queue, kind string, live func(V) bool) (map[string]V, error) {
	records, err := q.reader.Ephemerals(ctx, kind)
	if err != nil {
		return nil, err
	}
	values := make(map[string]V, len(records))
	var gone []store.Key
	for _, record := range records {
		var value V
		if json.Unmarshal([]byte(record.Value), &value) == nil && live(value) {
			values[string(record.Name)] = value
		} else {
			gone = append(gone, record.Key)
		}
	}
	return values, change(q, gone, func(key store.Key) error {
		return q.writer.Write(store.WriteOf(store.DeleteEphemeral(key)))
	})
}

// change makes a change for each item, some at a time so that they share commits.
func change[T any](q *queue, items []T, write func(T) error) error {
	for some := range slices.Chunk(items, writesAtOnce) {
		if err := q.renew(); err != nil {
			return err
		}
		q.unannounced = true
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

// add puts a seeker in the queue, in any earlier place that their request had. It
// fails with store.ErrConflict if the request has been answered, or the player deleted.
func (q *queue) add(ctx context.Context, s *seeker) error {
	kept, err := q.reader.EphemeralValue(ctx, s.request.keyOf(placeKind))
	if err != nil {
		return err
	}
	var p place
	if json.Unmarshal([]byte(kept), &p) == nil && time.Now().Before(p.Until) {
		s.Since = p.Since
	}
	s.Server = q.server
	w := store.WriteOf(store.PutEphemeral(store.EphemeralOf(s.request.keyOf(seekerKind), s)))
	w.Require(store.GameRequestIsNew(store.Request(s.request)), store.PlayerNotDeleted(s.Player))
	return q.writer.Write(w)
}

// withdraw takes a seeker out of the queue, and keeps their place.
func (q *queue) withdraw(s seeker) error {
	kept := store.EphemeralOf(s.request.keyOf(placeKind), place{Since: s.Since, Until: time.Now().Add(placeLife)})
	return q.writer.Write(store.WriteOf(store.DeleteEphemeral(s.request.keyOf(seekerKind)), store.PutEphemeral(kept)))
}

// inOrder returns seekers with the longest waiting first.
func inOrder(seekers map[request]seeker) []seeker {
	return slices.SortedFunc(maps.Values(seekers), func(a, b seeker) int { return a.Since.Compare(b.Since) })
}
