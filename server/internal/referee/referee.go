// Package referee has the one path by which games change, the cache of them, and
// their watchers.
//
// The log in the store is the truth. Memory is a cache of it that is advanced
// only after a commit, so nobody sees what a crash could undo.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// These are the refusals that packages match and engine have no word for.
var (
	ErrGameNotFound   = errors.New("no game has this id")
	ErrUnknownVersion = errors.New("the game has not reached that version")
	ErrStopping       = errors.New("the server is stopping")
)

// An UnreadableError is a log that is damaged, or too new. It has been logged.
type UnreadableError struct{ Err error }

func (e *UnreadableError) Error() string { return "the log cannot be read: " + e.Err.Error() }

func (e *UnreadableError) Unwrap() error { return e.Err }

// Config is what a Referee needs.
type Config struct {
	Reader *store.Reader
	Writer *store.Batcher
	// Shared is nil unless other servers write to the store.
	Shared   store.Shared
	Schedule *schedule.Schedule
	// Retention, unless zero, is how long finished games are kept.
	Retention time.Duration
	Log       *slog.Logger
}

// A Referee runs all the games of a server.
type Referee struct {
	config      Config
	cache       *cache
	subscribers []func(*match.Snapshot)
	listeners   []Listener
	activity    activity
	stopping    chan struct{}
}

// New returns a referee, which takes calls at once.
func New(config Config) *Referee {
	return &Referee{config: config, cache: newCache(), stopping: make(chan struct{})}
}

// Subscribe has f told of each version that this server commits, and again of one
// that falls due and stays as it is. Call it before any game is played. The game's
// next change waits for f, so f must not block.
func (r *Referee) Subscribe(f func(*match.Snapshot)) { r.subscribers = append(r.subscribers, f) }

func (r *Referee) announce(game *match.Snapshot) {
	for _, f := range r.subscribers {
		f(game)
	}
}

// Run keeps the cache up to date and within bounds, until ctx ends. From then on
// whoever waits in a Watcher gets ErrStopping.
func (r *Referee) Run(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { schedule.Every(ctx, time.Second, r.cache.evictIdle) })
	wg.Go(func() { schedule.Every(ctx, time.Minute, func() { r.activity.report(r.config.Log) }) })
	if r.config.Retention > 0 {
		wg.Go(func() { schedule.Every(ctx, min(r.config.Retention, time.Minute), func() { r.deleteOld(ctx) }) })
	}
	if r.config.Shared != nil {
		wg.Go(func() { r.followPeers(ctx) })
	}
	for {
		select {
		case <-r.config.Schedule.Recorded(): // Deadlines have moved, which watchers must hear.
			for _, rm := range r.cache.inUse() {
				rm.wake()
			}
		case <-ctx.Done():
			close(r.stopping)
			return
		}
	}
}
