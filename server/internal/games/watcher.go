package games

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// rematchTimeout is how long a watcher may wait for a rematch to be offered.
const rematchTimeout = 10 * time.Minute

// FromCurrent makes a watcher begin with the game as it stands.
const FromCurrent = -1

// WatchOptions say what a Watcher reports.
type WatchOptions struct {
	// After is the version before the first that is wanted, or FromCurrent.
	After int
	// AwaitRematch keeps it going after a win or a draw, until a rematch is offered.
	AwaitRematch bool
	// Heartbeat, unless zero, asks for a heartbeat once it has caught up, after each
	// silence of this length, and whenever an outage has moved the deadline.
	Heartbeat time.Duration
	// Interrupt, unless nil, makes Next return early, so that the caller can put news of
	// its own in the stream. It is heeded only while the watcher has caught up.
	Interrupt <-chan struct{}
}

// An Update is the next version of a game, an interruption or, if it is neither, a heartbeat.
type Update struct {
	Game        *match.Snapshot
	Interrupted bool
	// Behind is how many versions already follow Game.
	Behind int
	// Deadline is a heartbeat's deadline in force. It is zero once the game is over.
	Deadline time.Time
}

// A Watcher is a cursor in a game's log. It has no queue, so a slow one costs
// no memory and delays nobody. It serves one goroutine.
type Watcher struct {
	referee *Referee
	entry   *entry
	options WatchOptions
	setup   *match.Setup
	// seen is the last version reported, which is nil before the first, and deadline
	// is the last deadline.
	seen     *match.Snapshot
	deadline time.Time
	// silence is nil until the first heartbeat, and giveUp until only a rematch can follow.
	silence *time.Timer
	giveUp  <-chan time.Time
}

// Watch returns a watcher of a game. Close it when done.
func (r *Referee) Watch(ctx context.Context, id match.ID, options WatchOptions) (*Watcher, error) {
	w := &Watcher{referee: r, entry: r.cache.Acquire(id), options: options}
	game, err := snapshotOf(w.entry.Current(ctx))
	if err == nil && options.After > game.Version {
		err = fmt.Errorf("%w: its current version is %d, but after_version is %d", ErrUnknownVersion, game.Version, options.After)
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

// Next waits for the next update. It returns io.EOF once no version is to follow.
func (w *Watcher) Next(ctx context.Context) (Update, error) {
	var silence <-chan time.Time
	if w.silence != nil {
		w.silence.Reset(w.options.Heartbeat)
		silence = w.silence.C
	}
	for {
		news := w.entry.Changed() // This comes before looking, so that nothing slips between.
		game, err := snapshotOf(w.entry.Latest(ctx))
		if err != nil {
			return Update{}, err
		}
		next, continues := game.After(w.seen)
		switch {
		case !continues:
			return Update{}, fmt.Errorf(
				"%w: the database lost version %d, and the game continues without it", ErrUnknownVersion, w.seen.Version)
		case next != nil:
			w.seen = next
			w.deadline = next.Deadline(nil)
			return Update{Game: next, Behind: game.Version - next.Version}, nil
		case w.interrupted():
			return Update{Interrupted: true}, nil
		case game.Over() && (!w.options.AwaitRematch || game.Cancelled() || game.Rematch != ""):
			return Update{}, io.EOF
		case w.options.Heartbeat != 0 && (w.silence == nil || !w.deadlineInForce(game).Equal(w.deadline)):
			return w.heartbeat(game), nil
		case game.Over() && w.giveUp == nil:
			w.giveUp = time.After(rematchTimeout)
		}
		select {
		case <-news:
		case <-w.options.Interrupt:
			return Update{Interrupted: true}, nil
		case <-silence:
			return w.heartbeat(game), nil
		case <-w.giveUp:
			return Update{}, io.EOF
		case <-w.referee.config.Jobs.Stopping():
			return Update{}, jobs.ErrStopping
		case <-ctx.Done():
			return Update{}, ctx.Err()
		}
	}
}

func (w *Watcher) interrupted() bool {
	select {
	case <-w.options.Interrupt:
		return true
	default:
		return false
	}
}

// Setup returns how the game began.
func (w *Watcher) Setup() *match.Setup { return w.setup }

// Seen returns the version that the watcher has reached, which is nil before the first.
func (w *Watcher) Seen() *match.Snapshot { return w.seen }

func (w *Watcher) deadlineInForce(game *match.Snapshot) time.Time {
	return game.Deadline(w.referee.config.Uptime.Known().Outages)
}

func (w *Watcher) heartbeat(game *match.Snapshot) Update {
	if w.silence == nil {
		w.silence = time.NewTimer(w.options.Heartbeat)
	}
	w.deadline = w.deadlineInForce(game)
	return Update{Deadline: w.deadline}
}

// Audience returns how many are watching or using the game on this server.
func (w *Watcher) Audience() int { return w.entry.Users() }

// Close lets the game leave memory.
func (w *Watcher) Close() { w.entry.Release() }
