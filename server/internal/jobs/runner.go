// Package jobs runs the server's background work and tracks outages of the store.
//
// Work that must survive a crash is recorded in the store: games and tournaments that are due, pending results,
// pending erasures and expired cancellations. Any server may do that work. Conditional writes resolve races
// between servers.
package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A runner polls the store again when the next work is due, but keeps the interval within these bounds.
const (
	minPollInterval = 200 * time.Millisecond
	maxPollInterval = 500 * time.Millisecond
)

// ErrStopping is returned by calls that are still waiting when the server stops.
var ErrStopping = errors.New("the server is stopping")

// A Runner runs all the background work of one server. Add the work before calling Run.
type Runner struct {
	db     store.DB
	uptime *Uptime
	loops  []func(context.Context)
	// finders holds one function for each Job, which queues the job's work that is due at the given time.
	finders  []func(context.Context, time.Time)
	stopping chan struct{}
}

// NewRunner returns a runner that sends heartbeats and polls for due work. It has no jobs yet.
func NewRunner(db store.DB, uptime *Uptime) *Runner {
	r := &Runner{db: db, uptime: uptime, stopping: make(chan struct{})}
	r.Go(uptime.run)
	r.Go(r.poll)
	return r
}

// Go adds a function that Run starts in its own goroutine. The function must return when its context is done.
func (r *Runner) Go(loop func(context.Context)) { r.loops = append(r.loops, loop) }

// Every registers f to be called at the given interval.
func (r *Runner) Every(interval time.Duration, f func(context.Context)) {
	r.Go(func(ctx context.Context) { every(ctx, interval, f) })
}

// Run runs the background work until ctx is done, and returns after all of the work has stopped.
func (r *Runner) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for _, loop := range r.loops {
		wg.Go(func() { loop(ctx) })
	}
	<-ctx.Done()
	close(r.stopping)
	wg.Wait()
}

// Stopping returns a channel that is closed when the server begins to stop.
func (r *Runner) Stopping() <-chan struct{} { return r.stopping }

func (r *Runner) poll(ctx context.Context) {
	wait := minPollInterval
	for {
		select {
		case <-time.After(wait):
			wait = min(max(r.queueDueWork(ctx), minPollInterval), maxPollInterval)
		case <-ctx.Done():
			return
		}
	}
}

// queueDueWork queues the work that is due, and returns how long to wait before the next poll. While nothing is due,
// a poll costs one query for all jobs, so an idle game needs neither a timer nor a goroutine.
func (r *Runner) queueDueWork(ctx context.Context) time.Duration {
	if r.uptime.Known().Stale() { // This server cannot commit, so every job would fail.
		return 0
	}
	now := time.Now()
	if next, err := r.db.NextDue(ctx); err == nil && next.After(now) {
		return next.Sub(now)
	}
	// Even if corruption made NextDue fail, some jobs might still be able to find their work.
	for _, find := range r.finders {
		find(ctx, now)
	}
	return 0
}

func every(ctx context.Context, interval time.Duration, f func(context.Context)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			f(ctx)
		case <-ctx.Done():
			return
		}
	}
}
