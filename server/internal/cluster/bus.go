// Package cluster connects a server to the others that share its store: a bus that announces changes, a
// lease that shows that the server is alive, and directories that depend on the lease.
//
// The packages that use it need not know whether there can be other servers. With SQLite there cannot, and
// then all of it works in memory.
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
	// pollInterval bounds how long a subscriber stays behind if a notification is lost unnoticed.
	pollInterval = 5 * time.Second
	// checkInterval is how often a bus looks for failed commits, and for the loss of the store.
	checkInterval = 500 * time.Millisecond
)

// Config is what a Bus and a Lease need.
type Config struct {
	DB store.DB
	// Shared is nil unless other servers write to the store.
	Shared store.Shared
	Jobs   *jobs.Runner
	Uptime *jobs.Uptime
}

// A Bus tells a server's packages what has been stored. Changes made by other servers arrive as hints, which
// may be lost, late or repeated, so a subscriber also needs OnResync. Subscribe before the server runs.
type Bus struct {
	config Config
	// origin marks this server's hints, so that it can ignore them.
	origin string
	// local has the subscribers to this server's changes, and remote those to the other servers'.
	local, remote map[Topic][]func(Change)
	onResync      []func(context.Context) error
	onCutOff      []func()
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
		config.Jobs.Go(func(ctx context.Context) { config.Shared.Listen(ctx, b.hear, b.requestResync) })
	}
	return b
}

// Subscribe has f called for each change in a topic. The publisher may hold a log's lock, so f must not block.
func (b *Bus) Subscribe(topic Topic, f func(Change)) {
	b.local[topic] = append(b.local[topic], f)
	b.SubscribeToPeers(topic, f)
}

// SubscribeToPeers is Subscribe for the changes of other servers alone.
func (b *Bus) SubscribeToPeers(topic Topic, f func(Change)) {
	b.remote[topic] = append(b.remote[topic], f)
}

// OnResync has f called whenever changes may have been missed, so that it can compare its memory with the
// store: after a commit whose outcome is unknown, after lost notifications, and regularly if there are other
// servers. If f fails, it is called again later.
func (b *Bus) OnResync(f func(context.Context) error) { b.onResync = append(b.onResync, f) }

// OnCutOff has f called repeatedly while this server cannot commit, but others may be going on without it.
func (b *Bus) OnCutOff(f func()) { b.onCutOff = append(b.onCutOff, f) }

// Attach makes a write announce a change to the other servers, if it takes effect.
func (b *Bus) Attach(w *store.Write, c Change) {
	if b.config.Shared != nil {
		w.Hints = append(w.Hints, c.encode(b.origin))
	}
}

// Publish announces a committed change to this server.
func (b *Bus) Publish(c Change) {
	for _, f := range b.local[c.Topic] {
		f(c)
	}
}

// ErasingNames makes a write announce that it erases names. Call done after the write, even if that fails.
func (b *Bus) ErasingNames(w *store.Write) (done func()) {
	b.Attach(w, Change{Topic: Names})
	return func() { b.Publish(Change{Topic: Names}) }
}

// IsCurrent reports whether something that was read from the store at one time, and has followed this
// server's own writes since, reflects every change that any server acknowledged before another time.
func (b *Bus) IsCurrent(readAt, asOf time.Time) bool {
	return b.config.Shared == nil || readAt.After(asOf)
}

func (b *Bus) hear(hint string) {
	if c, fromPeer := decode(hint, b.origin); fromPeer {
		for _, f := range b.remote[c.Topic] {
			f(c)
		}
	}
}

func (b *Bus) requestResync() { jobs.Signal(b.missed) }

func (b *Bus) run(ctx context.Context) {
	polls, checks := time.Tick(pollInterval), time.Tick(checkInterval)
	var failedCommits int64
	err := b.resync(ctx) // An earlier server may have left records behind.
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
				b.cutOff()
			} else if n := b.config.DB.Failures(); n != failedCommits {
				failedCommits = n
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

func (b *Bus) cutOff() {
	if b.config.Shared == nil {
		return
	}
	for _, f := range b.onCutOff {
		f()
	}
}
