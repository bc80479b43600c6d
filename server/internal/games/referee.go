// Package games implements the Referee, through which every change to a game goes. It also implements watchers,
// timeouts and retention for games.
package games

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/logcache"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Errors that the referee returns, in addition to the errors of packages match and engine.
var (
	ErrNotFound       = errors.New("no game has this id")
	ErrUnknownVersion = errors.New("the game has not reached that version")
)

// IsMissingOrUnreadable reports whether err means that a game is unreadable or is not in the store.
func IsMissingOrUnreadable(err error) bool {
	return store.IsUnreadable(err) || errors.Is(err, ErrNotFound)
}

// Config holds the dependencies of a Referee.
type Config struct {
	DB     store.DB
	Bus    *cluster.Bus
	Jobs   *jobs.Runner
	Uptime *jobs.Uptime
	Log    *slog.Logger
	// TimesItself, if not nil, reports whether a player is charged only the time that is passed to DoAfterThinking.
	// Such a player never runs out of time while the server waits for it.
	TimesItself func(player string) bool
}

// A Referee runs all the games of a server. Each change to a game creates a new version of it, which the referee
// commits and then publishes on the cluster.Games topic. If the computer opponent is late with its move, the referee
// publishes the current version again, to prompt the move.
type Referee struct {
	config   Config
	cache    *logcache.Cache[cachedGame]
	activity activity
}

// NewReferee returns a Referee that is ready to use.
func NewReferee(config Config) *Referee {
	r := &Referee{config: config}
	r.cache = r.newCache()
	config.Uptime.OnChange(r.cache.WakeAll) // Watchers report an outage, and the deadline that it has extended.
	jobs.Add(config.Jobs, jobs.Job[store.Seq]{Find: config.DB.DueGames, Step: r.checkTime, Workers: timeoutWorkers})
	config.Jobs.Every(time.Minute, func(context.Context) { r.activity.report(config.Log) })
	return r
}
