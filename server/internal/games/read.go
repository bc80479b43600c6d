package games

import (
	"context"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/logcache"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// LongGame is the number of moves at which a game becomes costly to replay or to encode.
const LongGame = 100

// A cachedGame is a game in the cache. It is immutable.
type cachedGame struct {
	*match.Match
	// namesVersion is the value of DB.NamesVersion just before the game's player names were loaded.
	namesVersion int64
}

type entry = logcache.Entry[cachedGame]

func (r *Referee) newCache() *logcache.Cache[cachedGame] {
	db := r.config.DB
	return logcache.New(logcache.Config[cachedGame]{
		Bus: r.config.Bus, Jobs: r.config.Jobs, Topic: cluster.Games,
		Read: r.read, Apply: applyMove, Heads: db.Heads,
		Outdated: func(game cachedGame) bool { return game.namesVersion != db.NamesVersion() },
		Weight:   weigh, Budget: 100_000, IdleTimeout: time.Minute, LockTimeout: 3 * time.Second,
	})
}

// weigh returns a game's weight in the cache: one unit, about 250 bytes, for each version and each opening move. It
// returns 0 for a short finished game, which is not worth caching.
func weigh(game cachedGame) int {
	const overhead = 5
	if game.Over() && game.MoveCount < LongGame {
		return 0
	}
	return overhead + game.Version + len(game.Setup.Opening)
}

// Get returns a snapshot of a game that includes every change acknowledged so far.
func (r *Referee) Get(ctx context.Context, id match.ID) (*match.Snapshot, error) {
	hold := r.Hold(id)
	defer hold.Release()
	return hold.Current(ctx)
}

func (r *Referee) read(ctx context.Context, game cachedGame, head store.Head) (cachedGame, store.Head, error) {
	rows, err := r.config.DB.Events(ctx, head)
	next := cachedGame{namesVersion: r.config.DB.NamesVersion()}
	if err == nil && game.Match != nil && game.namesVersion != next.namesVersion {
		err = r.checkNames(ctx, game.Snapshot)
	}
	if err == nil {
		next.Match, err = r.advance(ctx, head.ID, game.Match, rows)
	}
	if err != nil {
		return game, head, r.config.DB.WrapUnreadable(head.ID, err)
	}
	if len(rows) > 0 {
		head.Version, head.Tag = next.Version, rows[len(rows)-1].Tag
	}
	return next, head, nil
}

// advance applies rows to m and returns the result. If m is nil, rows must be the game's whole log.
func (r *Referee) advance(
	ctx context.Context, id match.ID, m *match.Match, rows []store.Event,
) (_ *match.Match, err error) {
	events := make([]match.Event, len(rows))
	for i, row := range rows {
		if events[i], err = decode(row); err != nil {
			return nil, err
		}
	}
	if err := r.loadNames(ctx, events); err != nil {
		return nil, err
	}
	switch {
	case m != nil:
		m, err = m.Apply(events...)
	case len(events) > 0:
		m, err = match.Replay(id, events...)
	default:
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return m, nil
}

// applyMove applies an event from another server's notification. Notifications never carry an event that has a Detail,
// so there are no names to load.
func applyMove(game cachedGame, row store.Event) (cachedGame, error) {
	e, err := decode(row)
	if err == nil {
		game.Match, err = game.Apply(e)
	}
	return game, err
}
