// Package director keeps tournaments in the store, and brings them up to date: it
// records the results that are in, and creates the games that have room.
//
// A tournament is a log, as a game is. Any server may take its next step, since the
// games of a step are stored with its event, and the append settles every race.
package director

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// ErrNotFound refuses an id that is no tournament's.
var ErrNotFound = errors.New("no tournament has this id")

// sweepInterval bounds how long work waits that a crash, or another server, has left.
const sweepInterval = 500 * time.Millisecond

// Config is what a Director needs.
type Config struct {
	Reader   *store.Reader
	Writer   *store.Batcher
	Referee  *referee.Referee
	Presence *presence.Tracker
	Quotas   Quotas
	// Retention, unless zero, is how long a tournament and its games are kept once it is over.
	Retention time.Duration
	// ChargeOrganizer, unless nil, is told what the games that an organizer's tournaments start take in the store.
	ChargeOrganizer func(player string, bytes int)
	// BeforeGames, unless nil, is as in server.Config.
	BeforeGames func([]tournament.SeatedGame) error
	Log         *slog.Logger
}

// A Director is one server's part in running tournaments.
type Director struct {
	config Config
	rooms  *rooms
	queue  *queue
	// heavy is held to replay a long log or to rate a large field, so that such work takes one core at most.
	heavy       *semaphore.Weighted
	subscribers []func(player string)
	stopping    chan struct{}
}

// New returns the director for a referee's games. Call it before any is played.
func New(config Config) *Director {
	d := &Director{
		config: config, rooms: newRooms(), queue: newQueue(),
		heavy: semaphore.NewWeighted(1), stopping: make(chan struct{}),
	}
	config.Referee.Subscribe(func(game *match.Snapshot) {
		if game.Setup.Tournament != "" && game.Over() {
			d.queue.add(game.Setup.Tournament, false)
		}
	})
	return d
}

// Subscribe has f told of each player for whom this server has changed what store.Reader.IsActiveEntrant
// reports. Call it before Run. It must not block.
func (d *Director) Subscribe(f func(player string)) { d.subscribers = append(d.subscribers, f) }

// AnnounceResumedGames calls BeforeGames for the games in progress. Call it before the server's first
// commit, which ends the outage and so starts their clocks.
func (d *Director) AnnounceResumedGames(ctx context.Context) {
	if d.config.BeforeGames == nil {
		return
	}
	// These games cannot be held back, so they go on after an error too.
	active, _ := d.config.Reader.DueTournaments(ctx, time.UnixMicro(store.Never))
	for _, id := range active {
		_ = d.inRoom(ctx, id, func(rm *room) error {
			return d.config.BeforeGames(rm.state.InProgressWith(nil))
		})
	}
}

// Run moves tournaments on and keeps their watchers told, until ctx ends. From then on
// whoever waits in a Watcher gets referee.ErrStopping.
func (d *Director) Run(ctx context.Context) {
	defer close(d.stopping)
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { schedule.Every(ctx, sweepInterval, func() { d.sweep(ctx) }) })
	if d.config.Retention > 0 {
		wg.Go(func() { schedule.Every(ctx, min(d.config.Retention, time.Minute), func() { d.deleteOld(ctx) }) })
	}
	d.queue.serve(ctx, d.attend)
}

// sweep queues the tournaments that have work waiting in the store. If it fails, the next may not.
func (d *Director) sweep(ctx context.Context) {
	d.rooms.evict()
	withResults, _ := d.config.Reader.TournamentsWithResults(ctx)
	for _, id := range withResults {
		d.queue.add(id, false)
	}
	due, _ := d.config.Reader.DueTournaments(ctx, time.Now())
	for _, id := range due {
		d.queue.add(id, true)
	}
}
