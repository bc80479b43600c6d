package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// publishInterval is how often a directory stores what has changed.
	publishInterval = 500 * time.Millisecond
	// recordsAtOnce keeps short the commits that moves have to share.
	recordsAtOnce = 128
)

// A Directory lets other servers read a map that this server keeps in memory. It stores a record for each
// key under the server's lease, so the values disappear with their server.
type Directory[V any] struct {
	lease *Lease
	topic Topic
	kind  string
	// values returns this server's values for the keys that are wanted.
	values func(wanted func(key string) bool) map[string]V
	// publishedUnder is the lease under which every unchanged value is stored. Only publish uses it.
	publishedUnder int32

	// heard says that a peer's values may have changed.
	heard atomic.Bool
	// peers is the list that PeersChanged last saw.
	peers []int32

	mu      sync.Mutex
	changed map[string]bool
	// recent has the peers whose values count. The time is when one was found to be gone, or zero.
	recent map[int32]time.Time
}

// NewDirectory returns a directory whose records have a kind, and whose changes are announced in a topic.
func NewDirectory[V any](
	lease *Lease, topic Topic, kind string, values func(wanted func(key string) bool) map[string]V,
) *Directory[V] {
	d := &Directory[V]{
		lease: lease, topic: topic, kind: kind, values: values,
		changed: map[string]bool{}, recent: map[int32]time.Time{},
	}
	if lease.config.Shared != nil {
		lease.config.Jobs.Every(publishInterval, func(context.Context) { d.publish() })
		lease.bus.SubscribeToPeers(topic, func(Change) { d.heard.Store(true) })
		lease.bus.OnResync(func(context.Context) error {
			d.heard.Store(true)
			return nil
		})
	}
	return d
}

// MarkChanged notes that this server's value for a key has changed or gone. It does not block.
func (d *Directory[V]) MarkChanged(key string) {
	if d.lease.config.Shared == nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.changed[key] = true
}

// Lookup returns the values that other servers have for some keys.
func (d *Directory[V]) Lookup(ctx context.Context, keys []string) (map[string][]V, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	peers, err := d.recentPeers(ctx)
	if err != nil || len(peers) == 0 {
		return nil, err
	}
	var names [][]byte
	for _, peer := range peers {
		for _, key := range keys {
			names = append(names, d.recordKey(peer, key).Name)
		}
	}
	records, err := d.lease.config.DB.EphemeralsAmong(ctx, d.kind, names)
	found := map[string][]V{}
	for _, record := range records {
		var value V
		if json.Unmarshal([]byte(record.Value), &value) == nil { // A damaged record counts as none.
			_, key, _ := strings.Cut(string(record.Name), "/")
			found[key] = append(found[key], value)
		}
	}
	return found, err
}

// PeersChanged reports whether Lookup may give other results than it did before the last call. It has one
// caller at a time.
func (d *Directory[V]) PeersChanged(ctx context.Context) (bool, error) {
	peers, err := d.recentPeers(ctx)
	if err != nil {
		return false, err
	}
	changed := d.heard.Swap(false) || !slices.Equal(peers, d.peers)
	d.peers = peers
	return changed, nil
}

// recentPeers returns, in order, the peers' leases that are held or are within their grace period.
func (d *Directory[V]) recentPeers(ctx context.Context) ([]int32, error) {
	held, err := d.lease.Peers(ctx)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for peer, goneAt := range d.recent {
		if goneAt.IsZero() {
			d.recent[peer] = time.Now()
		} else if time.Since(goneAt) >= gracePeriod {
			delete(d.recent, peer)
		}
	}
	for _, peer := range held {
		d.recent[peer] = time.Time{}
	}
	return slices.Sorted(maps.Keys(d.recent)), nil
}

func (d *Directory[V]) recordKey(lease int32, key string) store.Key {
	return store.Key{Kind: d.kind, Name: fmt.Appendf(nil, "%d/%s", lease, key)}
}

// publish stores the values that have changed, or all of them if the lease has.
func (d *Directory[V]) publish() {
	d.mu.Lock()
	changed := d.changed
	d.changed = map[string]bool{}
	d.mu.Unlock()
	if len(changed) == 0 && d.lease.number.Load() == d.publishedUnder {
		return
	}
	if err := d.store(changed); err != nil {
		for key := range changed {
			d.MarkChanged(key)
		}
	}
}

func (d *Directory[V]) store(changed map[string]bool) error {
	lease, err := d.lease.Number()
	if err != nil {
		return err
	}
	isNew := lease != d.publishedUnder
	values := d.values(func(key string) bool { return isNew || changed[key] })
	keys := slices.Collect(maps.Keys(changed))
	if isNew {
		keys = slices.Collect(maps.Keys(values))
	}
	for some := range slices.Chunk(keys, recordsAtOnce) {
		var w store.Write
		for _, key := range some {
			if value, found := values[key]; found {
				w.Add(store.PutEphemeral(store.EphemeralOf(d.recordKey(lease, key), lease, value)))
			} else {
				w.Add(store.DeleteEphemeral(d.recordKey(lease, key)))
			}
		}
		d.lease.bus.Attach(&w, Change{Topic: d.topic})
		if err := d.lease.config.DB.Write(w); err != nil {
			return err
		}
	}
	d.publishedUnder = lease
	return nil
}
