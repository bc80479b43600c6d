// Package feed notifies a player about all of their games: when it is their turn, and when a game has ended. A feed
// records only which games have changed and does not queue the events, so a feed that is not being read stays small.
package feed

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

var errDisconnected = fmt.Errorf("%w: this server has lost its connection", store.ErrUnavailable)

// Config holds the dependencies of a Hub.
type Config struct {
	DB      store.DB
	Bus     *cluster.Bus
	Uptime  *jobs.Uptime
	Referee *games.Referee
}

// A Hub fans out notifications from the bus to all the feeds of a server.
type Hub struct {
	config Config

	mu sync.RWMutex
	// feeds maps a player's id to that player's feeds.
	feeds map[string][]*Feed
}

// NewHub returns a Hub that is subscribed to the bus.
func NewHub(config Config) *Hub {
	h := &Hub{config: config, feeds: map[string][]*Feed{}}
	config.Bus.Subscribe(cluster.Games, func(c cluster.Change) {
		h.forFeedsOf(c.Players, func(f *Feed) { f.changes.add(c.Head.ID, c.Head.Version) })
	})
	config.Bus.Subscribe(cluster.Entrants, func(c cluster.Change) {
		h.forFeedsOf(c.Players, func(f *Feed) { f.changes.markEntriesChanged() })
	})
	config.Bus.OnResync(h.resync)
	// If this server loses its connection to a shared store, games continue on the other servers. End the feeds, so
	// that players do not wait here for updates that cannot arrive.
	config.Bus.OnDisconnected(func() { h.forEachFeed(func(f *Feed) { f.changes.fail(errDisconnected) }) })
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

func (h *Hub) forFeedsOf(players [2]string, do func(*Feed)) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, player := range players {
		for _, f := range h.feeds[player] {
			do(f)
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

// resync reads each player's unfinished games from the store and passes them to the player's feeds.
func (h *Hub) resync(ctx context.Context) error {
	h.mu.RLock()
	players := slices.Collect(maps.Keys(h.feeds))
	h.mu.RUnlock()
	if len(players) == 0 {
		return nil
	}
	heads, err := h.unfinished(ctx, players)
	if err != nil {
		return err
	}
	h.forEachFeed(func(f *Feed) {
		if own, polled := heads[f.player.ID]; polled {
			f.changes.setStored(own)
		}
	})
	return nil
}

// unfinished returns the log heads of each player's unfinished games, oldest game first.
func (h *Hub) unfinished(ctx context.Context, players []string) (map[string][]store.Head, error) {
	seats, err := h.config.DB.UnfinishedSeats(ctx, players)
	if err != nil {
		return nil, err
	}
	seated := map[store.Seq][]string{}
	for _, seat := range seats {
		seated[seat.Game] = append(seated[seat.Game], seat.Player)
	}
	gameHeads, err := h.config.DB.HeadsBySeq(ctx, slices.Sorted(maps.Keys(seated)))
	heads := make(map[string][]store.Head, len(players))
	for _, player := range players {
		heads[player] = []store.Head{}
	}
	for _, game := range gameHeads {
		for _, player := range seated[game.Seq] {
			heads[player] = append(heads[player], game.Head)
		}
	}
	return heads, err
}
