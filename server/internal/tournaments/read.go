package tournaments

import (
	"context"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/logcache"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// eventsAtOnce bounds one read of a log.
const eventsAtOnce = 2000

// A cachedTournament is too large to copy, so it is changed in place. Use the Tournament only with its
// entry's lock held.
type cachedTournament struct {
	*tournament.Tournament
	views *viewCache
}

type entry = logcache.Entry[cachedTournament]

func newCachedTournament(id match.ID) cachedTournament {
	return cachedTournament{tournament.New(id), newViewCache()}
}

func (d *Director) newCache() *logcache.Cache[cachedTournament] {
	const overhead = 1000 // Each game and pairing weighs one, which is about 100 bytes.
	return logcache.New(logcache.Config[cachedTournament]{
		Bus: d.config.Bus, Jobs: d.config.Jobs, Topic: cluster.Tournaments,
		Read: d.read, Heads: d.config.DB.TournamentHeads,
		Weight: func(t cachedTournament) int { return overhead + t.Size() },
		Budget: 1_500_000, IdleLife: 2 * time.Minute,
	})
}

// A locked tournament may be read and changed.
type locked struct {
	cachedTournament
	entry *entry
}

// withLock calls use with a tournament that has every change acknowledged so far.
func (d *Director) withLock(ctx context.Context, id match.ID, use func(*locked) error) error {
	e := d.cache.Acquire(id)
	defer e.Release()
	return lockAsOf(ctx, e, time.Now(), use)
}

// lockAsOf calls use with an entry locked, and caught up as logcache.Entry.CatchUp describes.
func lockAsOf(ctx context.Context, e *entry, asOf time.Time, use func(*locked) error) error {
	if err := e.Lock(ctx); err != nil {
		return err
	}
	defer e.Unlock()
	t, err := e.CatchUp(ctx, asOf)
	if err != nil {
		return err
	}
	return use(&locked{t, e})
}

func (d *Director) read(
	ctx context.Context, t cachedTournament, head store.Head,
) (cachedTournament, store.Head, error) {
	if head.Version == 0 {
		t = newCachedTournament(head.ID)
	}
	full, err := d.readSome(ctx, t, &head)
	for full && err == nil {
		if err = d.heavy.Acquire(ctx, 1); err == nil {
			full, err = d.readSome(ctx, t, &head)
			d.heavy.Release(1)
		}
	}
	if err == nil && head.Version == 0 {
		err = ErrNotFound
	}
	return t, head, d.config.DB.WrapUnreadable(head.ID, err)
}

// readSome applies the events that follow a head, and moves the head on. It reports whether there may be more.
func (d *Director) readSome(ctx context.Context, t cachedTournament, head *store.Head) (full bool, err error) {
	rows, err := d.config.DB.TournamentEvents(ctx, *head, eventsAtOnce)
	if err != nil {
		return false, err
	}
	events := make([]tournament.Event, len(rows))
	for i, row := range rows {
		if err := store.DecodeDetail(row.Detail, &events[i]); err != nil {
			return false, err
		} else if !events[i].Understood() {
			return false, store.ErrNewer
		}
	}
	if err := d.loadNames(ctx, t.ID, events); err != nil {
		return false, err
	}
	for i, e := range events {
		if *head, err = t.apply(e, rows[i].Tag); err != nil {
			return false, err
		}
	}
	return len(rows) == eventsAtOnce, nil
}

// loadNames fills in the names in events that have been read from the store. A name that is erased later
// leaves the cache when the tournament's Erased event is applied.
func (d *Director) loadNames(ctx context.Context, id match.ID, events []tournament.Event) error {
	var players []*match.Player
	for _, e := range events {
		players = append(players, e.Players()...)
		if e.Created != nil && len(e.Created.Roster) > 0 {
			if err := d.config.DB.LoadRoster(ctx, id, e.Created.Roster); err != nil {
				return err
			}
		}
	}
	return d.config.DB.LoadNames(ctx, id, players)
}

// apply carries out an event that is in the store, and returns the new head. After an error the tournament
// is of no use, so the head is that of the empty log.
func (t cachedTournament) apply(e tournament.Event, tag int32) (store.Head, error) {
	if err := t.Apply(e); err != nil {
		return store.Head{ID: t.ID}, fmt.Errorf("%w: version %d is invalid: %w", store.ErrDamaged, t.Version, err)
	}
	return store.Head{ID: t.ID, Version: t.Version, Tag: tag}, nil
}
