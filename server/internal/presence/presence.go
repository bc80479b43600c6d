// Package presence knows which players are at their games, on any server. None of it is in a game's log.
// A server keeps its own callers in memory, and shows them to other servers in a cluster.Directory.
package presence

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

const (
	// linger is how long a player is there after a call about a game.
	linger = 5 * time.Second
	// roundInterval is how often lingering ends, and servers hear from each other.
	roundInterval = 500 * time.Millisecond
)

// Everywhere stands for all of a player's games.
const Everywhere match.ID = "*"

// A visit is a player's being at a game, in which they may hold no seat.
type visit struct {
	player string
	game   match.ID
}

// A Tracker is one server's part in knowing who is there.
type Tracker struct {
	// directory has the games at which each player is.
	directory *cluster.Directory[[]match.ID]
	// readFailed says that followers may have missed a change on another server. Only rounds use it.
	readFailed bool
	// asked yields when a follower is waiting for a round.
	asked chan struct{}

	mu sync.Mutex
	// streams counts the open streams of each visit, and lingering says when each
	// visit with a recent call ends.
	streams   map[visit]int
	lingering map[visit]time.Time
	followers map[match.ID]map[*Follower]bool
	// lookUps is the followers that wait for a round, with what to close once it is over.
	lookUps map[*Follower]chan struct{}
	// changed is woken when any visit begins or ends.
	changed jobs.Broadcast
}

// NewTracker returns a server's tracker.
func NewTracker(lease *cluster.Lease, runner *jobs.Runner) *Tracker {
	t := &Tracker{
		asked: make(chan struct{}, 1), streams: map[visit]int{}, lingering: map[visit]time.Time{},
		followers: map[match.ID]map[*Follower]bool{}, lookUps: map[*Follower]chan struct{}{},
	}
	t.directory = cluster.NewDirectory(lease, cluster.Presence, "presence", t.gamesOf)
	runner.Go(t.run)
	return t
}

// Touch notes that a player has made a call about a game.
func (t *Tracker) Touch(player string, game match.ID) {
	v := visit{player, game}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.change(v, func() { t.lingering[v] = time.Now().Add(linger) })
}

// Stay notes that a player is watching a game, a tournament or Everywhere, until leave is called.
func (t *Tracker) Stay(player string, game match.ID) (leave func()) {
	v := visit{player, game}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.change(v, func() { t.streams[v]++ })
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.lingering[v] = time.Now().Add(linger) // A player who only reconnects is never seen to go.
		t.streams[v]--
		if t.streams[v] == 0 {
			delete(t.streams, v)
		}
	}
}

// here reports whether a visit is going on at this server. The caller holds the mutex.
func (t *Tracker) here(v visit) bool {
	_, lingers := t.lingering[v]
	return lingers || t.streams[v] > 0
}

// change makes a change to a visit, and passes it on if the visit has begun or
// ended. The caller holds the mutex.
func (t *Tracker) change(v visit, apply func()) {
	before := t.here(v)
	apply()
	if t.here(v) == before {
		return
	}
	t.directory.MarkChanged(v.player)
	t.changed.Wake()
	games := slices.Values([]match.ID{v.game})
	if v.game == Everywhere {
		games = maps.Keys(t.followers)
	}
	for game := range games {
		for f := range t.followers[game] {
			f.signalChange()
		}
	}
}

// run ends visits and hears from other servers, until ctx ends.
func (t *Tracker) run(ctx context.Context) {
	ticker := time.NewTicker(roundInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			t.endLingering()
			t.followPeers(ctx)
		case <-t.asked:
			t.answerLookUps(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (t *Tracker) endLingering() {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	for v, until := range t.lingering {
		if !now.Before(until) {
			t.change(v, func() { delete(t.lingering, v) })
		}
	}
}
