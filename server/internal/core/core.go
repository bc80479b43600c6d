// Package core wires together all the components between a server's store and its handlers. Both the real server and
// the simulation tests use it.
package core

import (
	"context"
	"log/slog"
	"time"

	"github.com/tictactoe/tictactoe/internal/think"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/computer"
	"github.com/tictactoe/tictactoe/server/internal/feed"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// Config holds the dependencies and settings of a Core.
type Config struct {
	Reader    *store.Reader
	Committer store.Committer
	// Shared is nil unless other servers write to the store.
	Shared store.Shared
	// OnHealth is called with false when this server becomes unable to commit, and with true when it recovers.
	OnHealth func(healthy bool)
	// Retention is how long finished games and tournaments are kept. Zero means forever.
	Retention time.Duration
	// Search chooses the computer's moves.
	Search think.Search
	Log    *slog.Logger

	// See tournaments.Config for these fields.
	Quotas       tournaments.Quotas
	Storage      tournaments.StorageBudget
	BeforeGames  func([]tournament.GamePlayers) error
	MoreOpenings tournament.OpeningSource
	// See games.Config for this field.
	TimesItself func(player string) bool
}

// A Core holds all the components of one server, except its network ports and handlers.
type Core struct {
	DB       store.DB
	Uptime   *jobs.Uptime
	Jobs     *jobs.Runner
	Bus      *cluster.Bus
	Referee  *games.Referee
	Players  *players.Registry
	Lobby    *lobby.Lobby
	Presence *presence.Tracker
	Director *tournaments.Director
	Feeds    *feed.Hub
	Computer *computer.Computer

	lease *cluster.Lease
}

// New returns a core that has not yet committed anything. Call Start, Run and Close in that order.
func New(config Config) *Core {
	log := config.Log
	db := store.DB{Reader: config.Reader, Batcher: store.NewBatcher(config.Committer, config.Shared != nil)}
	uptime := jobs.NewUptime(db, log, config.OnHealth)
	runner := jobs.NewRunner(db, uptime)
	peers := cluster.Config{DB: db, Shared: config.Shared, Jobs: runner, Uptime: uptime}
	bus := cluster.NewBus(peers)
	c := &Core{DB: db, Uptime: uptime, Jobs: runner, Bus: bus, lease: cluster.NewLease(peers, bus)}

	c.Referee = games.NewReferee(games.Config{
		DB: db, Bus: bus, Jobs: runner, Uptime: uptime, Log: log, TimesItself: config.TimesItself,
	})
	c.Players = players.NewRegistry(db, bus, runner)
	c.Lobby = lobby.New(lobby.Config{
		DB: db, Bus: bus, Lease: c.lease, Jobs: runner, Referee: c.Referee, Players: c.Players,
	})
	c.Presence = presence.NewTracker(c.lease, runner)
	c.Director = tournaments.NewDirector(tournaments.Config{
		DB: db, Bus: bus, Jobs: runner, Referee: c.Referee, Presence: c.Presence, Log: log,
		Quotas: config.Quotas, Storage: config.Storage,
		BeforeGames: config.BeforeGames, MoreOpenings: config.MoreOpenings,
	})
	c.Feeds = feed.NewHub(feed.Config{DB: db, Bus: bus, Uptime: uptime, Referee: c.Referee})
	c.Computer = computer.New(c.Referee, bus, runner, config.Search, log)

	jobs.Add(runner, players.Eraser{DB: db, Referee: c.Referee, LeaveTournament: c.Director.Erase, Log: log}.Job())
	if config.Retention > 0 {
		runner.Every(min(config.Retention, time.Minute), func(ctx context.Context) {
			cutoff := time.Now().Add(-config.Retention)
			c.Referee.DeleteEndedBefore(ctx, cutoff)
			c.Director.DeleteEndedBefore(ctx, cutoff)
		})
	}
	return c
}

// Start makes the first commit, which records the time since the last server stopped as an outage. That outage can
// extend games' deadlines, so do not send a deadline to a client before the commit. If Start fails, Run keeps retrying
// the commit.
func (c *Core) Start(ctx context.Context) error { return c.Uptime.Confirm(ctx, time.Now()) }

// Run does the background work until ctx ends. After that, calls that would wait return jobs.ErrStopping.
func (c *Core) Run(ctx context.Context) {
	c.Jobs.Run(ctx)
	c.lease.Release()
}

// Close finishes the writes in progress, and rejects later writes.
func (c *Core) Close() { c.DB.Batcher.Close() }
