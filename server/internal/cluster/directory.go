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
	// publishInterval is how often a directory stores its changed values.
	publishInterval = 500 * time.Millisecond
	// maxRecordsPerWrite keeps commits short, because moves share those commits.
	maxRecordsPerWrite = 128
)

// A Directory lets other servers read a map that this server keeps in memory. It stores an ephemeral record for
// each key under the server's lease, so the values disappear when the server stops.
type Directory[V any] struct {
	lease *Lease
	topic Topic
	kind  string
	// values returns this server's values for the keys for which wanted returns true.
	values func(wanted func(key string) bool) map[string]V
	// publishedUnder is the lease under which all unchanged values are stored. Only publish uses it.
	publishedUnder int32

	// notified is set when a peer's values might have changed.
	notified atomic.Bool
	// peers holds the peers' lease numbers as of the last call to PeersChanged.
	peers []int32

	mu      sync.Mutex
	changed map[string]bool
	// recent holds the lease numbers of the peers whose values are valid. Each maps to the time at which the lease
	// was found to have ended, or to zero while the lease is held.
	recent map[int32]time.Time
}

// NewDirectory returns a directory that stores records of the given kind and announces changes in the given topic.
func NewDirectory[V any](
	lease *Lease, topic Topic, kind string, values func(wanted func(key string) bool) map[string]V,
) *Directory[V] {
	d := &Directory[V]{
		lease: lease, topic: topic, kind: kind, values: values,
		changed: map[string]bool{}, recent: map[int32]time.Time{},
	}
	if lease.config.Shared != nil {
		lease.config.Jobs.Every(publishInterval, func(context.Context) { d.publish() })
		lease.bus.SubscribeToPeers(topic, func(Change) { d.notified.Store(true) })
		lease.bus.OnResync(func(context.Context) error {
			d.notified.Store(true)
			return nil
		})
	}
	return d
}

// MarkChanged records that this server's value for key has changed or been removed. It does not block.
func (d *Directory[V]) MarkChanged(key string) {
	if d.lease.config.Shared == nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.changed[key] = true
}

// Lookup returns the values that other servers have for the given keys.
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
		if json.Unmarshal([]byte(record.Value), &value) == nil { // A corrupt record is ignored.
			_, key, _ := strings.Cut(string(record.Name), "/")
			found[key] = append(found[key], value)
		}
	}
	return found, err
}

// PeersChanged reports whether the results of Lookup might have changed since the previous call to PeersChanged.
// It must not be called concurrently.
func (d *Directory[V]) PeersChanged(ctx context.Context) (bool, error) {
	peers, err := d.recentPeers(ctx)
	if err != nil {
		return false, err
	}
	changed := d.notified.Swap(false) || !slices.Equal(peers, d.peers)
	d.peers = peers
	return changed, nil
}

// recentPeers returns the sorted numbers of the peers' leases that are held or are within their grace period.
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

func (d *Directory[V]) recordKey(lease int32, key string) store.EphemeralKey {
	return store.EphemeralKey{Kind: d.kind, Name: fmt.Appendf(nil, "%d/%s", lease, key)}
}

// publish stores the values that have changed, or all values if the server has a new lease.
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
	for chunk := range slices.Chunk(keys, maxRecordsPerWrite) {
		var w store.Write
		for _, key := range chunk {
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
