// Package feed tells players of all their games: in which they are to move, and
// which have ended. A feed keeps one note for each game that has changed, and no queue
// of what happened there, so one that nobody reads stays small.
package feed

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// pollInterval bounds how long a feed stays behind if a hint is lost unnoticed.
	pollInterval = 5 * time.Second
	// healthInterval is how often a hub asks whether its server still reaches the store.
	healthInterval = 500 * time.Millisecond
)

// Config is what a Hub needs.
type Config struct {
	Referee  *referee.Referee
	Reader   *store.Reader
	Schedule *schedule.Schedule
	// Shared says that other servers write to the store.
	Shared bool
}

// A Hub has all the feeds of a server.
type Hub struct {
	config Config
	// missed yields when hints may have been lost.
	missed   chan struct{}
	stopping chan struct{}

	mu sync.RWMutex
	// feeds holds each player's feeds, by their id.
	feeds map[string][]*Feed
}

// NewHub returns the hub for a referee's games. Call it before any is played.
func NewHub(config Config) *Hub {
	h := &Hub{config: config, missed: make(chan struct{}, 1), stopping: make(chan struct{}), feeds: map[string][]*Feed{}}
	config.Referee.Subscribe(h.committed)
	config.Referee.Listen(h)
	return h
}

func (h *Hub) add(f *Feed) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.feeds[f.player.ID] = append(h.feeds[f.player.ID], f)
}

func (h *Hub) remove(f *Feed) {
	h.mu.Lock()
	defer h.mu.Unlock()
	id := f.player.ID
	h.feeds[id] = slices.DeleteFunc(h.feeds[id], func(other *Feed) bool { return other == f })
	if len(h.feeds[id]) == 0 {
		delete(h.feeds, id)
	}
}

func (h *Hub) note(player string, game match.ID, version int) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, f := range h.feeds[player] {
		f.changes.add(game, version)
	}
}

// committed notes a game that this server has changed. A move is no news to whoever made it.
func (h *Hub) committed(game *match.Snapshot) {
	midGame := !game.Over() && game.MoveCount > len(game.Setup.Opening)
	for _, side := range []engine.Mark{engine.X, engine.O} {
		if p := game.Seats.Holder(side); p != nil && (side == game.Turn() || !midGame) {
			h.note(p.ID, game.ID, game.Version)
		}
	}
}

// EntriesChanged has a player's feeds ask again whether they are an active entrant in a tournament.
func (h *Hub) EntriesChanged(player string) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, f := range h.feeds[player] {
		f.changes.noteEntries()
	}
}

// Heard implements referee.Listener.
func (h *Hub) Heard(hint store.Hint) {
	h.note(hint.X, hint.Game, hint.Version)
	h.note(hint.O, hint.Game, hint.Version)
}

// Missed implements referee.Listener.
func (h *Hub) Missed() { signal(h.missed) }

// Run keeps the feeds true to the store, until ctx ends. It then closes each feed's Stopping.
func (h *Hub) Run(ctx context.Context) {
	defer close(h.stopping)
	polls := time.Tick(pollInterval)
	var checks <-chan time.Time
	if h.config.Shared {
		checks = time.Tick(healthInterval)
	}
	for {
		select {
		case <-polls:
			h.poll(ctx)
		case <-h.missed:
			h.poll(ctx)
		case <-checks:
			// Games go on at other servers, so the players must not wait here for news that cannot come.
			if h.config.Schedule.Known().Stale() {
				h.forEachFeed(func(f *Feed) { f.changes.fail(fmt.Errorf("%w: this server is cut off from it", store.ErrUnavailable)) })
			}
		case <-ctx.Done():
			return
		}
	}
}

func (h *Hub) forEachFeed(do func(*Feed)) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, feeds := range h.feeds {
		for _, f := range feeds {
			do(f)
		}
	}
}

// poll hands each feed its player's unfinished games, as the store has them.
func (h *Hub) poll(ctx context.Context) {
	h.mu.RLock()
	players := slices.Collect(maps.Keys(h.feeds))
	h.mu.RUnlock()
	if len(players) == 0 {
		return
	}
	heads, err := h.unfinished(ctx, players)
	if err != nil { // The next poll may fare better.
		return
	}
	h.forEachFeed(func(f *Feed) {
		if own, polled := heads[f.player.ID]; polled {
			f.changes.setStored(own)
		}
	})
}

// unfinished returns where the unfinished games of each of some players have got to, the oldest game first.
func (h *Hub) unfinished(ctx context.Context, players []string) (map[string][]store.Head, error) {
	seats, err := h.config.Reader.UnfinishedSeats(ctx, players)
	if err != nil {
		return nil, err
	}
	seated := map[store.Seq][]string{}
	for _, seat := range seats {
		seated[seat.Game] = append(seated[seat.Game], seat.Player)
	}
	entries, err := h.config.Reader.Entries(ctx, slices.Sorted(maps.Keys(seated)))
	heads := make(map[string][]store.Head, len(players))
	for _, player := range players {
		heads[player] = []store.Head{}
	}
	for _, entry := range entries {
		for _, player := range seated[entry.Seq] {
			heads[player] = append(heads[player], entry.Head)
		}
	}
	return heads, err
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
