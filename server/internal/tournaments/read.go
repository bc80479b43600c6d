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

// eventsPerRead is the maximum number of events in one read of a log.
const eventsPerRead = 2000

// A cachedTournament is a tournament in the cache. It is too large to copy, so it is modified in place. Use the
// Tournament only while holding the lock of its cache entry.
type cachedTournament struct {
	*tournament.Tournament
	views *viewCache
}

type entry = logcache.Entry[cachedTournament]

func newCachedTournament(id match.ID) cachedTournament {
	return cachedTournament{tournament.New(id), newViewCache()}
}

func (d *Director) newCache() *logcache.Cache[cachedTournament] {
	const overhead = 1000 // Each game and pairing adds a weight of 1, which is about 100 bytes.
	return logcache.New(logcache.Config[cachedTournament]{
		Bus: d.config.Bus, Jobs: d.config.Jobs, Topic: cluster.Tournaments,
		Read: d.read, Heads: d.config.DB.TournamentHeads,
		Weight: func(t cachedTournament) int { return overhead + t.Size() },
		Budget: 1_500_000, IdleTimeout: 2 * time.Minute,
	})
}

// A lockedTournament is a tournament whose cache entry is locked, so that it can be read and modified.
type lockedTournament struct {
	cachedTournament
	entry *entry
}

// withLock locks a tournament and calls use. The tournament includes every change acknowledged so far.
func (d *Director) withLock(ctx context.Context, id match.ID, use func(*lockedTournament) error) error {
	e := d.cache.Acquire(id)
	defer e.Release()
	return lockAsOf(ctx, e, time.Now(), use)
}

// lockAsOf locks a cache entry, updates it with logcache.Entry.CatchUp, and calls use.
func lockAsOf(ctx context.Context, e *entry, asOf time.Time, use func(*lockedTournament) error) error {
	if err := e.Lock(ctx); err != nil {
		return err
	}
	defer e.Unlock()
	t, err := e.CatchUp(ctx, asOf)
	if err != nil {
		return err
	}
	return use(&lockedTournament{t, e})
}

func (d *Director) read(
	ctx context.Context, t cachedTournament, head store.Head,
) (cachedTournament, store.Head, error) {
	if head.Version == 0 {
		t = newCachedTournament(head.ID)
		if err := d.readStart(ctx, t, &head); err != nil {
			return t, store.Head{ID: head.ID}, d.config.DB.WrapUnreadable(head.ID, err)
		}
	}
	full, err := d.readBatch(ctx, t, &head, eventsPerRead)
	for full && err == nil {
		if err = d.heavy.Acquire(ctx, 1); err == nil {
			full, err = d.readBatch(ctx, t, &head, eventsPerRead)
			d.heavy.Release(1)
		}
	}
	return t, head, d.config.DB.WrapUnreadable(head.ID, err)
}

// readStart applies the first event and, in a ladder, the latest snapshot. It advances head.
func (d *Director) readStart(ctx context.Context, t cachedTournament, head *store.Head) error {
	switch found, err := d.readBatch(ctx, t, head, 1); {
	case err != nil:
		return err
	case !found:
		return ErrNotFound
	case t.Setup.Settings.IsLadder():
		return d.restoreSnapshot(ctx, t, head)
	default:
		return nil
	}
}

// readBatch applies up to size events after head, and advances head. It reports whether the batch was full, in which
// case there might be more events.
func (d *Director) readBatch(
	ctx context.Context, t cachedTournament, head *store.Head, size int,
) (full bool, err error) {
	rows, err := d.config.DB.TournamentEvents(ctx, *head, size)
	if err != nil {
		return false, err
	}
	events := make([]tournament.Event, len(rows))
	for i, row := range rows {
		if err := store.DecodeDetail(row.Detail, &events[i]); err != nil {
			return false, err
		} else if !events[i].Supported() {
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
	return len(rows) == size, nil
}

// loadNames fills in the player names in events that have been read from the store. If a name is erased later, it is
// removed from the cache when the tournament's Erased event is applied.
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

// apply applies a stored event and returns the new head. After an error the cached tournament is unusable, so apply
// returns the head of an empty log.
func (t cachedTournament) apply(e tournament.Event, tag int32) (store.Head, error) {
	if err := t.Apply(e); err != nil {
		return store.Head{ID: t.ID}, fmt.Errorf("%w: version %d is invalid: %w", store.ErrDamaged, t.Version, err)
	}
	return store.Head{ID: t.ID, Version: t.Version, Tag: tag}, nil
}
