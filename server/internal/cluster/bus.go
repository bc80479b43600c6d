// Package cluster connects a server to the other servers that share its store. It provides a Bus that announces
// changes, a Lease that shows that the server is alive, and a Directory of values that last as long as the lease.
//
// Callers do not need to know whether other servers exist. With SQLite there are none, and the package works
// within the one process.
package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// pollInterval bounds how long a subscriber stays out of date if a notification is silently lost.
	pollInterval = 5 * time.Second
	// checkInterval is how often a bus checks for failed commits and for an unavailable store.
	checkInterval = 500 * time.Millisecond
)

// Config holds the dependencies of a Bus and a Lease.
type Config struct {
	DB store.DB
	// Shared is nil unless other servers write to the store.
	Shared store.Shared
	Jobs   *jobs.Runner
	Uptime *jobs.Uptime
}

// A Bus notifies a server's packages of committed changes. Changes made by other servers arrive as the store's
// notifications, called hints. These can be lost, delayed or duplicated, so a subscriber must also use OnResync.
// Subscribe before the server runs.
type Bus struct {
	config Config
	// origin identifies this server in its hints, so that it can ignore its own.
	origin string
	// local holds the subscribers to this server's changes, and remote the subscribers to other servers' changes.
	local, remote  map[Topic][]func(Change)
	onResync       []func(context.Context) error
	onDisconnected []func()
	// missed is signaled when changes are known to have been missed.
	missed chan struct{}
}

// NewBus returns a server's bus.
func NewBus(config Config) *Bus {
	b := &Bus{
		config: config, origin: rand.Text()[:6], missed: make(chan struct{}, 1),
		local: map[Topic][]func(Change){}, remote: map[Topic][]func(Change){},
	}
	b.Subscribe(Names, func(Change) { config.DB.InvalidateNames() })
	config.Jobs.Go(b.run)
	if config.Shared != nil {
		config.Jobs.Go(func(ctx context.Context) { config.Shared.Listen(ctx, b.handleHint, b.requestResync) })
	}
	return b
}

// Subscribe registers f to be called for each change in the topic. The publisher might hold the lock of a cache
// entry, so f must not block.
func (b *Bus) Subscribe(topic Topic, f func(Change)) {
	b.local[topic] = append(b.local[topic], f)
	b.SubscribeToPeers(topic, f)
}

// SubscribeToPeers is like Subscribe, but calls f only for changes made by other servers.
func (b *Bus) SubscribeToPeers(topic Topic, f func(Change)) {
	b.remote[topic] = append(b.remote[topic], f)
}

// OnResync registers f to be called whenever changes might have been missed, so that the subscriber can compare
// its in-memory state with the store. That happens at startup, after a commit whose outcome is unknown, after
// lost notifications, and periodically if the store is shared. If f fails, it is retried later.
func (b *Bus) OnResync(f func(context.Context) error) { b.onResync = append(b.onResync, f) }

// OnDisconnected registers f to be called repeatedly while this server cannot commit to a shared store. Other servers
// might still be making changes during that time.
func (b *Bus) OnDisconnected(f func()) { b.onDisconnected = append(b.onDisconnected, f) }

// Attach adds a hint to w, so that other servers are notified of c if the write is applied.
func (b *Bus) Attach(w *store.Write, c Change) {
	if b.config.Shared != nil {
		w.Hints = append(w.Hints, c.encode(b.origin))
	}
}

// Publish announces a committed change to this server's subscribers.
func (b *Bus) Publish(c Change) {
	for _, f := range b.local[c.Topic] {
		f(c)
	}
}

// AnnounceNameErasure marks w as a write that erases names, so that all servers invalidate their cached names.
// Call done after the write, even if the write fails.
func (b *Bus) AnnounceNameErasure(w *store.Write) (done func()) {
	b.Attach(w, Change{Topic: Names})
	return func() { b.Publish(Change{Topic: Names}) }
}

// IsCurrent reports whether data that was read from the store at readAt includes every change that any server
// acknowledged before asOf. It assumes that this server's own writes have been applied to the data since the read.
func (b *Bus) IsCurrent(readAt, asOf time.Time) bool {
	return b.config.Shared == nil || readAt.After(asOf)
}

func (b *Bus) handleHint(hint string) {
	if c, fromPeer := decode(hint, b.origin); fromPeer {
		for _, f := range b.remote[c.Topic] {
			f(c)
		}
	}
}

func (b *Bus) requestResync() { jobs.Signal(b.missed) }

func (b *Bus) run(ctx context.Context) {
	polls, checks := time.Tick(pollInterval), time.Tick(checkInterval)
	var unknownOutcomes int64
	err := b.resync(ctx) // A previous run of the server might have left records behind.
	for {
		select {
		case <-b.missed:
			err = b.resync(ctx)
		case <-polls:
			if b.config.Shared != nil || err != nil {
				err = b.resync(ctx)
			}
		case <-checks:
			if b.config.Uptime.Known().Stale() {
				b.notifyDisconnected()
			} else if n := b.config.DB.UnknownOutcomes(); n != unknownOutcomes {
				unknownOutcomes = n
				err = b.resync(ctx)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (b *Bus) resync(ctx context.Context) (err error) {
	for _, f := range b.onResync {
		err = errors.Join(err, f(ctx))
	}
	return err
}

func (b *Bus) notifyDisconnected() {
	if b.config.Shared == nil {
		return
	}
	for _, f := range b.onDisconnected {
		f()
	}
}
