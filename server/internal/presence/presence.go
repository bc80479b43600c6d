// Package presence tracks which players are present at their games, on any server. Presence is not stored in a game's
// log. Each server tracks the presence of its own callers in memory, and shares it with other servers through a
// cluster.Directory.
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
	// linger is how long a player counts as present after a call about a game.
	linger = 5 * time.Second
	// pollInterval is how often lingering visits are expired and other servers are checked for changes.
	pollInterval = 500 * time.Millisecond
)

// These ids stand for several games and tournaments. Neither can be a real id.
const (
	// Everywhere means all of a player's games and tournaments.
	Everywhere match.ID = "*"
	// ExceptLadders is like Everywhere, but does not count for Connected, so it does not get the player paired.
	ExceptLadders match.ID = "*-"
)

// visitsAt returns the visits that make a player present at a game or a tournament.
func visitsAt(player string, id match.ID) []visit {
	return []visit{{player, id}, {player, Everywhere}, {player, ExceptLadders}}
}

// A visit is a player's presence at a game or a tournament. The player does not have to be playing in it.
type visit struct {
	player string
	game   match.ID
}

// A state tells how a player is present. The numbers are shared with other servers.
type state int

const (
	absent state = iota
	// lingering means that the player has recently made a call or closed a stream.
	lingering
	streaming
)

// A Tracker tracks presence on one server.
type Tracker struct {
	// directory shares the state of each player's visits with other servers.
	directory *cluster.Directory[map[match.ID]state]
	// readFailed is true if followers might have missed a change on another server. Only the run goroutine uses it.
	readFailed bool
	// lookUpRequested is signaled when a follower has been added to lookUps.
	lookUpRequested chan struct{}

	mu sync.Mutex
	// streams counts the open streams of each visit. lingering holds the expiry time of each visit that has had a
	// recent call.
	streams   map[visit]int
	lingering map[visit]time.Time
	followers map[match.ID]map[*Follower]bool
	// lookUps maps each follower that is waiting for a lookup to a channel that is closed when the lookup is done.
	lookUps map[*Follower]chan struct{}
	// changed is woken when any visit begins or ends.
	changed jobs.Broadcast
}

// NewTracker returns a new Tracker and registers its background work.
func NewTracker(lease *cluster.Lease, runner *jobs.Runner) *Tracker {
	t := &Tracker{
		lookUpRequested: make(chan struct{}, 1), streams: map[visit]int{}, lingering: map[visit]time.Time{},
		followers: map[match.ID]map[*Follower]bool{}, lookUps: map[*Follower]chan struct{}{},
	}
	t.directory = cluster.NewDirectory(lease, cluster.Presence, "presence", t.gamesOf)
	runner.Go(t.run)
	return t
}

// Touch records that a player has made a call about a game.
func (t *Tracker) Touch(player string, game match.ID) {
	v := visit{player, game}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.change(v, func() { t.lingering[v] = time.Now().Add(linger) })
}

// Stay marks a player as present until leave is called. game can also be a tournament, Everywhere or ExceptLadders.
func (t *Tracker) Stay(player string, game match.ID) (leave func()) {
	v := visit{player, game}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.change(v, func() { t.streams[v]++ })
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.lingering[v] = time.Now().Add(linger) // Linger, so that a reconnecting player never appears absent.
		t.streams[v]--
		if t.streams[v] == 0 {
			delete(t.streams, v)
			t.directory.MarkChanged(player)
		}
	}
}

// stateOf returns the state of a visit on this server. The caller must hold t.mu.
func (t *Tracker) stateOf(v visit) state {
	if t.streams[v] > 0 {
		return streaming
	} else if _, lingers := t.lingering[v]; lingers {
		return lingering
	}
	return absent
}

// isActive reports whether a visit is active on this server. The caller must hold t.mu.
func (t *Tracker) isActive(v visit) bool { return t.stateOf(v) != absent }

// change calls apply. If that changes the state of the visit, it notifies other servers. If it starts or ends the
// visit, it also notifies followers. The caller must hold t.mu.
func (t *Tracker) change(v visit, apply func()) {
	before := t.stateOf(v)
	apply()
	if t.stateOf(v) != before {
		t.directory.MarkChanged(v.player)
	}
	if t.isActive(v) == (before != absent) {
		return
	}
	t.changed.Wake()
	games := slices.Values([]match.ID{v.game})
	if v.game == Everywhere || v.game == ExceptLadders {
		games = maps.Keys(t.followers)
	}
	for game := range games {
		for f := range t.followers[game] {
			f.signalChange()
		}
	}
}

// run expires lingering visits and reads the presence on other servers, until ctx ends.
func (t *Tracker) run(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			t.endLingering()
			t.followPeers(ctx)
		case <-t.lookUpRequested:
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
