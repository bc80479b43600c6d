package tournaments

import (
	"context"
	"maps"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// manyEntrants is the number of entrants at which computing ratings requires the Director.heavy semaphore.
	manyEntrants = 64
	// A table is allowed to lag behind the games for lagFactor times the time it took to compute, up to maxLag.
	lagFactor = 10
	maxLag    = 400 * time.Millisecond
)

// A View is the state of a tournament that is shown to callers. It is immutable.
type View struct {
	Table *Table
	// Present is the set of entrants who are present, by player id.
	Present map[string]bool
}

// A Table is the part of a View that is computed from the log.
type Table struct {
	Summary     tournament.Summary
	Waiting     tournament.Waiting
	Standings   []tournament.Standing
	Comparisons []tournament.Comparison
	// Roster must be shown only to the organizer.
	Roster []tournament.RosterStatus
}

// A viewCache holds the most recent view of a cached tournament. Its lock is acquired before the cache entry's lock.
// Ratings are computed without the entry's lock, so that rating many entrants does not delay the tournament's games.
type viewCache struct {
	lock *semaphore.Weighted
	last observation
	// observedAt is the time at which the last observation started.
	observedAt time.Time
	// table was computed when the log ended at head. It is allowed to lag behind the log until keepUntil.
	table     *Table
	head      store.Head
	keepUntil time.Time
	// deleted is the set of the tournament's players who had been deleted when DB.NamesVersion was namesVersion.
	deleted      map[string]bool
	namesVersion int64
}

func newViewCache() *viewCache { return &viewCache{lock: semaphore.NewWeighted(1)} }

// An observation is a view, together with channels that are closed when the view might be out of date.
type observation struct {
	view *View
	// lagging is true if the view's table is already behind the log.
	lagging                     bool
	logChanged, presenceChanged <-chan struct{}
}

// Get returns a view of a tournament that includes every acknowledged command. The view can lag slightly behind the
// tournament's games.
func (d *Director) Get(ctx context.Context, id match.ID) (*View, error) {
	e := d.cache.Acquire(id)
	defer e.Release()
	seen, err := d.observeNow(ctx, e)
	return seen.view, err
}

func (d *Director) observeNow(ctx context.Context, e *entry) (observation, error) {
	if _, err := e.Current(ctx); err != nil {
		return observation{}, err
	}
	return d.observe(ctx, e, time.Now())
}

// observe returns a view of the tournament as this server knew it at some time later than since. If nothing has
// changed, it returns the same *View as before.
func (d *Director) observe(ctx context.Context, e *entry, since time.Time) (observation, error) {
	t, err := e.LatestKnown(ctx)
	if err != nil {
		return observation{}, err
	}
	c := t.views
	if err := c.lock.Acquire(ctx, 1); err != nil {
		return observation{}, err
	}
	defer c.lock.Release(1)
	if c.observedAt.After(since) { // Callers that waited for the lock together share one observation.
		return c.last, nil
	}
	began := time.Now()
	next := observation{view: c.last.view, logChanged: e.Changed(), presenceChanged: d.config.Presence.Changed()}
	namesVersion := d.config.DB.NamesVersion()
	if next.lagging, err = d.updateTable(ctx, e, c); err != nil {
		return observation{}, err
	}
	if err := d.hideDeletedNames(ctx, c, namesVersion); err != nil {
		return observation{}, err
	}
	players := make([]string, len(c.table.Standings))
	for i, standing := range c.table.Standings {
		players[i] = standing.Player.ID
	}
	present, err := d.config.Presence.Among(ctx, players, e.ID())
	if err != nil {
		return observation{}, err
	}
	if next.view == nil || c.table != next.view.Table || !maps.Equal(present, next.view.Present) {
		next.view = &View{c.table, present}
	}
	c.last, c.observedAt = next, began
	return next, nil
}

// updateTable recomputes the table, unless it is up to date or still allowed to lag. The caller must hold c.lock.
func (d *Director) updateTable(ctx context.Context, e *entry, c *viewCache) (lagging bool, err error) {
	var tally *tournament.Results
	var head store.Head
	var began time.Time
	err = lockAsOf(ctx, e, time.Time{}, func(t *lockedTournament) error {
		head, began = e.Head(), time.Now()
		canLag := began.Before(c.keepUntil) && c.head.Version >= t.LastCommandVersion
		if head != c.head && !canLag {
			tally = new(t.Results())
		}
		return nil
	})
	if err != nil || tally == nil {
		return head != c.head, err
	}
	if tally.EntrantCount() >= manyEntrants {
		if err := d.heavy.Acquire(ctx, 1); err != nil {
			return false, err
		}
		defer d.heavy.Release(1)
	}
	c.table = &Table{
		Summary: tally.Summary, Waiting: tally.Waiting,
		Standings: tally.Standings(), Comparisons: tally.Comparisons, Roster: tally.Roster,
	}
	c.head = head
	c.keepUntil = time.Now().Add(min(lagFactor*time.Since(began), maxLag))
	return false, nil
}
