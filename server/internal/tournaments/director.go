// Package tournaments keeps tournaments in the store, and brings them up to date: it
// records the results that are in, and creates the games that have room.
//
// A tournament is a log, as a game is. Any server may take its next step, since the
// games of a step are stored with its event, and the append settles every race.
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

// ErrNotFound rejects an unknown tournament id.
var ErrNotFound = errors.New("no tournament has this id")

// stepsAtOnce is how many tournaments may take a step at once.
const stepsAtOnce = 32

// Config is what a Director needs.
type Config struct {
	DB       store.DB
	Bus      *cluster.Bus
	Jobs     *jobs.Runner
	Referee  *games.Referee
	Presence *presence.Tracker
	Quotas   Quotas
	// ChargeOrganizer, unless nil, is told what the games that an organizer's tournaments start take in the store.
	ChargeOrganizer func(player string, bytes int)
	// BeforeGames, unless nil, is as in server.Config.
	BeforeGames func([]tournament.SeatedGame) error
	Log         *slog.Logger
}

// A Director is one server's part in running tournaments. It publishes in the topic cluster.Entrants each
// player for whom it changes what store.Reader.IsActiveEntrant reports.
type Director struct {
	config Config
	cache  *logcache.Cache[cachedTournament]
	// steps has the tournaments that may have results to record, or games to start.
	steps *jobs.Queue[match.ID]
	// heavy is held to replay a long log or to rate a large field, so that such work takes one core at most.
	heavy *semaphore.Weighted
}

// NewDirector returns the director for a referee's games.
func NewDirector(config Config) *Director {
	d := &Director{config: config, heavy: semaphore.NewWeighted(1)}
	d.cache = d.newCache()
	d.steps = jobs.Add(config.Jobs, jobs.Job[match.ID]{
		Find: func(ctx context.Context, _ time.Time) ([]match.ID, error) {
			return config.DB.TournamentsWithResults(ctx)
		},
		Step: d.advance, Workers: stepsAtOnce,
	})
	jobs.Add(config.Jobs, jobs.Job[match.ID]{Find: config.DB.DueTournaments, Step: d.audit, Workers: stepsAtOnce})
	config.Bus.Subscribe(cluster.Games, func(c cluster.Change) {
		if game := c.Game; game != nil && game.Setup.Tournament != "" && game.Over() {
			d.steps.Wake(game.Setup.Tournament)
		}
	})
	return d
}

// AnnounceResumedGames calls BeforeGames for the games in progress. Call it before the server's first
// commit, which ends the outage and so starts their clocks.
func (d *Director) AnnounceResumedGames(ctx context.Context) {
	if d.config.BeforeGames == nil {
		return
	}
	// These games cannot be held back, so they go on after an error too.
	active, _ := d.config.DB.DueTournaments(ctx, time.UnixMicro(store.Never))
	for _, id := range active {
		_ = d.withLock(ctx, id, func(t *locked) error { return d.config.BeforeGames(t.InProgressWith(nil)) })
	}
}
