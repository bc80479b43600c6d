package presence

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// lookUpTimeout is how long a follower waits to hear of other servers' players.
const lookUpTimeout = time.Second

// A Presence says which of a game's players are there.
type Presence struct{ X, O bool }

// A Follower follows the presence in one game. It serves one goroutine.
type Follower struct {
	tracker *Tracker
	game    match.ID
	changed chan struct{}

	// The tracker's mutex guards the rest.
	seats match.Seats
	// elsewhere is who is there at other servers.
	elsewhere Presence
	// told is what Take last returned. It is nil until then.
	told *Presence
}

// Follow returns a follower of a game. Close it when done.
func (t *Tracker) Follow(game match.ID) *Follower {
	f := &Follower{tracker: t, game: game, changed: make(chan struct{}, 1)}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.followers[game] == nil {
		t.followers[game] = map[*Follower]bool{}
	}
	t.followers[game][f] = true
	f.signalChange()
	return f
}

// Close ends the following.
func (f *Follower) Close() {
	t := f.tracker
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.followers[f.game], f)
	if len(t.followers[f.game]) == 0 {
		delete(t.followers, f.game)
	}
}

// Changed yields at first, and then whenever Take may have news.
func (f *Follower) Changed() <-chan struct{} { return f.changed }

// Seat says whom to follow. If they are new, it waits to hear of them from other servers.
func (f *Follower) Seat(ctx context.Context, seats match.Seats) {
	t := f.tracker
	t.mu.Lock()
	isNew := seats != f.seats
	f.seats = seats
	if !isNew {
		f.signalChange()
		t.mu.Unlock()
		return
	}
	heard := make(chan struct{})
	t.lookUps[f] = heard
	t.mu.Unlock()
	jobs.Signal(t.asked)
	select {
	case <-heard:
	case <-time.After(lookUpTimeout):
	case <-ctx.Done():
	}
}

// Take returns the presence, and whether it differs from what it last returned.
func (f *Follower) Take() (p Presence, isNews bool) {
	f.tracker.mu.Lock()
	defer f.tracker.mu.Unlock()
	p = f.presence()
	isNews = f.told == nil || *f.told != p
	f.told = &p
	return p, isNews
}

// presence and signalChange are for a caller who holds the tracker's mutex.
func (f *Follower) presence() Presence {
	here := func(p *match.Player) bool {
		t := f.tracker
		return p != nil && (p.Computer != 0 || t.here(visit{p.ID, f.game}) || t.here(visit{p.ID, Everywhere}))
	}
	return Presence{X: here(f.seats.X) || f.elsewhere.X, O: here(f.seats.O) || f.elsewhere.O}
}

func (f *Follower) signalChange() {
	if f.told == nil || *f.told != f.presence() {
		jobs.Signal(f.changed)
	}
}
