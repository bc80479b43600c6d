package referee

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// rematchPatience is how long a watcher may wait for a rematch to be offered.
const rematchPatience = 10 * time.Minute

// FromCurrent makes a watcher begin with the game as it stands.
const FromCurrent = -1

// A Watcher is a cursor in a game's log. It has no queue, so a slow one costs
// no memory and delays nobody. It serves one goroutine.
type Watcher struct {
	referee      *Referee
	room         *room
	seen, behind int
	awaitRematch bool
	giveUp       <-chan time.Time // set once only a rematch can follow
}

// Watch returns a watcher of the versions after the given one. With
// awaitRematch it stays on after a win or a draw. Close it when done.
func (r *Referee) Watch(ctx context.Context, id match.ID, after int, awaitRematch bool) (*Watcher, error) {
	w := &Watcher{referee: r, room: r.rooms.enter(id), seen: after, awaitRematch: awaitRematch}
	w.room.watchers.Add(1)
	m, err := r.latest(ctx, w.room, r.horizon())
	if err == nil && after > m.Version {
		err = fmt.Errorf("%w: it is at %d, not past %d", ErrUnknownVersion, m.Version, after)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	if after == FromCurrent {
		w.seen = m.Version - 1
	}
	return w, nil
}

// Next waits for the next version. It returns nil if it has caught up and
// silence fires, and io.EOF once no version is to follow.
func (w *Watcher) Next(ctx context.Context, silence <-chan time.Time) (*match.Snapshot, error) {
	for {
		news := w.room.news() // before looking, so that nothing slips between
		m, err := w.referee.latest(ctx, w.room, time.Time{})
		switch {
		case err != nil:
			return nil, err
		case w.seen < m.Version:
			w.seen++
			w.behind = m.Version - w.seen
			return m.At(w.seen), nil
		case m.Over() && (!w.awaitRematch || m.Cancelled() || m.Rematch != ""):
			return nil, io.EOF
		case m.Over() && w.giveUp == nil:
			w.giveUp = time.After(rematchPatience)
		}
		select {
		case <-news:
		case <-silence:
			return nil, nil
		case <-w.giveUp:
			return nil, io.EOF
		case <-w.referee.stopping:
			return nil, ErrStopping
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Behind returns how many versions already follow the one that Next returned.
func (w *Watcher) Behind() int { return w.behind }

// Audience returns how many watch the game on this server.
func (w *Watcher) Audience() int { return int(w.room.watchers.Load()) }

// Close lets the game leave memory.
func (w *Watcher) Close() {
	w.room.watchers.Add(-1)
	w.referee.rooms.leave(w.room)
}
