// Package games has the one path by which games change, and their watchers, timeouts and retention.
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

// These are the errors that packages match and engine do not have.
var (
	ErrNotFound       = errors.New("no game has this id")
	ErrUnknownVersion = errors.New("the game has not reached that version")
)

// IsLost reports whether an error says that a game cannot be read, or is not in the store.
func IsLost(err error) bool { return store.IsUnreadable(err) || errors.Is(err, ErrNotFound) }

// Config is what a Referee needs.
type Config struct {
	DB     store.DB
	Bus    *cluster.Bus
	Jobs   *jobs.Runner
	Uptime *jobs.Uptime
	Log    *slog.Logger
}

// A Referee runs all the games of a server. It publishes each version that it commits in the topic
// cluster.Games. It publishes a version again if the computer is late with its move.
type Referee struct {
	config   Config
	cache    *logcache.Cache[cachedGame]
	activity activity
}

// NewReferee returns a referee, which takes calls at once.
func NewReferee(config Config) *Referee {
	r := &Referee{config: config}
	r.cache = r.newCache()
	config.Uptime.OnOutage(r.cache.WakeAll) // Deadlines have moved, which watchers must hear.
	jobs.Add(config.Jobs, jobs.Job[store.Seq]{Find: config.DB.Due, Step: r.checkTime, Workers: timeoutsAtOnce})
	config.Jobs.Every(time.Minute, func(context.Context) { r.activity.report(config.Log) })
	return r
}
