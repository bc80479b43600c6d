package games

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// rematchTimeout is how long a watcher waits for a rematch to be offered.
const rematchTimeout = 10 * time.Minute

// FromCurrent is the value of WatchOptions.After that starts a watcher at the game's current version.
const FromCurrent = -1

// WatchOptions configures a Watcher.
type WatchOptions struct {
	// After is the version after which the watcher starts, or FromCurrent.
	After int
	// AwaitRematch keeps the watcher open after a win or a draw, until a rematch is offered or rematchTimeout passes.
	AwaitRematch bool
	// CanceledRematch, if set, is a rematch that AwaitRematch ignores.
	CanceledRematch match.ID
	// Heartbeat, if not zero, enables heartbeats. The watcher returns one when it first catches up, after each period
	// of this length without an update, and whenever the contents of a heartbeat have changed.
	Heartbeat time.Duration
	// Interrupt, if not nil, makes Next return early, so that the caller can send its own message on the stream. It
	// takes effect only when the watcher has caught up.
	Interrupt <-chan struct{}
}

// An Update is the next version of a game if Game is set, an interruption if Interrupted is set, and otherwise a
// heartbeat.
type Update struct {
	Game        *match.Snapshot
	Interrupted bool
	// Behind is the number of versions that already exist after Game.
	Behind int
	// Deadline is the current deadline, in a heartbeat. It is zero if the game is over.
	Deadline time.Time
	// DatabaseUnavailable is true in a heartbeat if this server cannot commit.
	DatabaseUnavailable bool
}

// A Watcher is a cursor in a game's log. It has no queue, so a slow watcher uses no extra memory and does not block
// other callers. It is not safe for concurrent use.
type Watcher struct {
	referee *Referee
	entry   *entry
	options WatchOptions
	setup   *match.Setup
	// seen is the last version reported, or nil before the game's first version. deadline and unavailable are the last
	// values of Update.Deadline and Update.DatabaseUnavailable that the caller knows.
	seen        *match.Snapshot
	deadline    time.Time
	unavailable bool
	// heartbeatTimer is nil until the first heartbeat. rematchExpired is nil until the watcher starts waiting for a
	// rematch.
	heartbeatTimer *time.Timer
	rematchExpired <-chan time.Time
}

// Watch returns a Watcher for a game. Call Close when done.
func (r *Referee) Watch(ctx context.Context, id match.ID, options WatchOptions) (*Watcher, error) {
	w := &Watcher{referee: r, entry: r.cache.Acquire(id), options: options}
	game, err := snapshotOf(w.entry.Current(ctx))
	if err == nil && options.After > game.Version {
		err = fmt.Errorf("%w: its current version is %d, but after_version is %d",
			ErrUnknownVersion, game.Version, options.After)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	w.setup = game.Setup
	if options.After == FromCurrent {
		w.seen = game.At(game.Version - 1)
	} else {
		w.seen = game.At(options.After)
	}
	return w, nil
}

// Next waits for the next update. It returns io.EOF when there will be no more versions.
func (w *Watcher) Next(ctx context.Context) (Update, error) {
	var heartbeatDue <-chan time.Time
	if w.heartbeatTimer != nil {
		w.heartbeatTimer.Reset(w.options.Heartbeat)
		heartbeatDue = w.heartbeatTimer.C
	}
	for {
		changed := w.entry.Changed() // Get the channel before reading the game, so that no change is missed.
		game, err := snapshotOf(w.entry.LatestKnown(ctx))
		if err != nil {
			return Update{}, err
		}
		next, continues := game.After(w.seen)
		switch {
		case !continues:
			return Update{}, fmt.Errorf("%w: the database lost version %d, and the game continues without it",
				ErrUnknownVersion, w.seen.Version)
		case next != nil:
			w.seen = next
			w.deadline = next.Deadline(nil)
			return Update{Game: next, Behind: game.Version - next.Version}, nil
		case w.interrupted():
			return Update{Interrupted: true}, nil
		case game.Over() && !w.awaitsRematch(game):
			return Update{}, io.EOF
		case w.options.Heartbeat != 0 && (w.heartbeatTimer == nil || w.heartbeatChanged(game)):
			return w.heartbeat(game), nil
		case game.Over() && w.rematchExpired == nil:
			w.rematchExpired = time.After(rematchTimeout)
		}
		select {
		case <-changed:
		case <-w.options.Interrupt:
			return Update{Interrupted: true}, nil
		case <-heartbeatDue:
			return w.heartbeat(game), nil
		case <-w.rematchExpired:
			return Update{}, io.EOF
		case <-w.referee.config.Jobs.Stopping():
			return Update{}, jobs.ErrStopping
		case <-ctx.Done():
			return Update{}, ctx.Err()
		}
	}
}

// awaitsRematch reports whether the watcher stays open for a rematch of a game that is over.
func (w *Watcher) awaitsRematch(game *match.Snapshot) bool {
	offered := game.Rematch != "" && game.Rematch != w.options.CanceledRematch
	return w.options.AwaitRematch && !game.Canceled() && !offered
}

func (w *Watcher) interrupted() bool {
	select {
	case <-w.options.Interrupt:
		return true
	default:
		return false
	}
}

// Setup returns the game's setup.
func (w *Watcher) Setup() *match.Setup { return w.setup }

// Seen returns the version that the watcher has reached, or nil if it is before the game's first version.
func (w *Watcher) Seen() *match.Snapshot { return w.seen }

func (w *Watcher) heartbeatChanged(game *match.Snapshot) bool {
	known := w.referee.config.Uptime.Known()
	return !game.Deadline(known.Outages).Equal(w.deadline) || known.Unavailable() != w.unavailable
}

func (w *Watcher) heartbeat(game *match.Snapshot) Update {
	if w.heartbeatTimer == nil {
		w.heartbeatTimer = time.NewTimer(w.options.Heartbeat)
	}
	// Both values come from one reading, so the heartbeat that ends an outage also has the extended deadline.
	known := w.referee.config.Uptime.Known()
	w.deadline, w.unavailable = game.Deadline(known.Outages), known.Unavailable()
	return Update{Deadline: w.deadline, DatabaseUnavailable: w.unavailable}
}

// Audience returns the number of watchers and other callers that are using the game on this server.
func (w *Watcher) Audience() int { return w.entry.Users() }

// Close releases the game, so that it can be evicted from the cache.
func (w *Watcher) Close() { w.entry.Release() }
