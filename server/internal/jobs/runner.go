// Package jobs runs the work that no call asks for, and tracks the store's outages.
//
// Work that must survive a crash is found in the store: games and tournaments that are due, pending results,
// pending erasures and expired cancellations. Any server may do it, and the store's conditions decide every race.
package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A runner asks the store what is due when the next thing is, but within these bounds.
const (
	minPollInterval = 200 * time.Millisecond
	maxPollInterval = 500 * time.Millisecond
)

// ErrStopping ends a call that is waiting when the server stops.
var ErrStopping = errors.New("the server is stopping")

// A Runner has all the background work of one server. Add the work before calling Run.
type Runner struct {
	db     store.DB
	uptime *Uptime
	loops  []func(context.Context)
	// finders queue the work of each Job that is due by a time.
	finders  []func(context.Context, time.Time)
	stopping chan struct{}
}

// NewRunner returns a runner whose only work so far is to send the heartbeats.
func NewRunner(db store.DB, uptime *Uptime) *Runner {
	r := &Runner{db: db, uptime: uptime, stopping: make(chan struct{})}
	r.Go(uptime.run)
	r.Go(r.poll)
	return r
}

// Go adds a loop, which must return once its context has ended.
func (r *Runner) Go(loop func(context.Context)) { r.loops = append(r.loops, loop) }

// Every has f called at each interval.
func (r *Runner) Every(interval time.Duration, f func(context.Context)) {
	r.Go(func(ctx context.Context) { every(ctx, interval, f) })
}

// Run does the work until ctx ends, and returns once all of it has stopped.
func (r *Runner) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for _, loop := range r.loops {
		wg.Go(func() { loop(ctx) })
	}
	<-ctx.Done()
	close(r.stopping)
	wg.Wait()
}

// Stopping is closed once the server is stopping.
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

// queueDueWork returns how long it is until more is due. While nothing is, that costs one query for all
// the jobs, so an idle game needs neither a timer nor a goroutine.
func (r *Runner) queueDueWork(ctx context.Context) time.Duration {
	if r.uptime.Known().Stale() { // Every step would fail to commit.
		return 0
	}
	now := time.Now()
	if next, err := r.db.NextDue(ctx); err == nil && next.After(now) {
		return next.Sub(now)
	}
	for _, find := range r.finders { // Damage that fails the query may leave some jobs able to find their work.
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
