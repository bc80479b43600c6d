// Package tournaments stores tournaments and runs them: it records the results of finished games, and creates the games
// that are ready to start.
//
// Like a game, a tournament is stored as a log of events. It advances in steps, each of which records a batch of
// results and starts a batch of games. Any server can run the next step. The new games are stored in the same write as
// the event that starts them, so if two servers race, the conditional append lets only one create the games.
package tournaments

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/logcache"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// ErrNotFound is returned for an unknown tournament id.
var ErrNotFound = errors.New("no tournament has this id")

// stepWorkers is the number of tournaments that can run a step concurrently.
const stepWorkers = 32

// Config holds the dependencies and settings of a Director.
type Config struct {
	DB       store.DB
	Bus      *cluster.Bus
	Jobs     *jobs.Runner
	Referee  *games.Referee
	Presence *presence.Tracker
	Quotas   Quotas
	// Storage, if not nil, is charged for the games of an organizer's tournaments.
	Storage StorageBudget
	// BeforeGames and MoreOpenings are nil except in a local run. See localrun.Hooks.
	BeforeGames  func([]tournament.GamePlayers) error
	MoreOpenings tournament.OpeningSource
	Log          *slog.Logger
}

// A Director runs tournaments on one server. Whenever it changes the result of store.Reader.IsActiveEntrant for a
// player, it publishes that player on the cluster.Entrants topic.
type Director struct {
	config Config
	cache  *logcache.Cache[cachedTournament]
	// steps is the queue of tournaments that might have results to record or games to start.
	steps *jobs.Queue[match.ID]
	// heavy is a semaphore that is held to replay a long log or to compute the ratings of many entrants, so that such
	// work uses at most one core.
	heavy *semaphore.Weighted
}

// NewDirector returns a new Director and registers its background jobs.
func NewDirector(config Config) *Director {
	d := &Director{config: config, heavy: semaphore.NewWeighted(1)}
	d.cache = d.newCache()
	d.steps = jobs.Add(config.Jobs, jobs.Job[match.ID]{
		Find: func(ctx context.Context, _ time.Time) ([]match.ID, error) {
			return config.DB.TournamentsWithResults(ctx)
		},
		Step: d.advance, Workers: stepWorkers,
	})
	jobs.Add(config.Jobs, jobs.Job[match.ID]{Find: config.DB.DueTournaments, Step: d.audit, Workers: stepWorkers})
	config.Bus.Subscribe(cluster.Games, func(c cluster.Change) {
		if game := c.Game; game != nil && game.Setup.Tournament != "" && game.Over() {
			d.steps.Wake(game.Setup.Tournament)
		}
	})
	config.Bus.SubscribeToPeers(cluster.Entrants, d.wakeForPeerEntry)
	return d
}
