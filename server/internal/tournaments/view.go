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
	// largeField is how many entrants make their rating heavy work.
	largeField = 64
	// A table may lag behind the games for lagFactor times as long as it took to make, up to maxLag.
	lagFactor = 10
	maxLag    = 400 * time.Millisecond
)

// A View is a tournament as its readers see it. It never changes.
type View struct {
	Table *Table
	// Present says which players are there, by their ids.
	Present map[string]bool
}

// A Table is what a View takes from the log.
type Table struct {
	Summary     tournament.Summary
	Standings   []tournament.Standing
	Comparisons []tournament.Comparison
	// Roster is for the organizer alone.
	Roster []tournament.TakenPlace
}

// A viewCache is what a cached tournament keeps for its readers. Its lock is taken before the entry's, so
// that rating a large field holds up no game.
type viewCache struct {
	lock *semaphore.Weighted
	last observation
	// observedAt is when the last observation began.
	observedAt time.Time
	// table was made when the log ended at head, and may lag behind it until keepUntil.
	table     *Table
	head      store.Head
	keepUntil time.Time
}

func newViewCache() *viewCache { return &viewCache{lock: semaphore.NewWeighted(1)} }

// An observation is a view, and the means to learn when it may be out of date.
type observation struct {
	view *View
	// lagging says that the view's table is behind the log already.
	lagging                     bool
	logChanged, presenceChanged <-chan struct{}
}

// Get returns a tournament with every command that has been acknowledged. Its games may have gone a little further.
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

// observe returns a view of what this server knew at some time after a given one. It is the same view as
// before unless something has changed.
func (d *Director) observe(ctx context.Context, e *entry, after time.Time) (observation, error) {
	t, err := e.Latest(ctx)
	if err != nil {
		return observation{}, err
	}
	c := t.views
	if err := c.lock.Acquire(ctx, 1); err != nil {
		return observation{}, err
	}
	defer c.lock.Release(1)
	if c.observedAt.After(after) { // Callers that have waited together share one observation.
		return c.last, nil
	}
	began := time.Now()
	next := observation{view: c.last.view, logChanged: e.Changed(), presenceChanged: d.config.Presence.Changed()}
	if next.lagging, err = d.tabulate(ctx, e, c); err != nil {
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

// tabulate makes the table again, unless it is up to date or may lag. The caller holds the viewCache's lock.
func (d *Director) tabulate(ctx context.Context, e *entry, c *viewCache) (lagging bool, err error) {
	var tally *tournament.Tally
	var head store.Head
	var began time.Time
	err = lockAsOf(ctx, e, time.Time{}, func(t *locked) error {
		head, began = e.Head(), time.Now()
		mayLag := began.Before(c.keepUntil) && c.head.Version >= t.LastCommand
		if head != c.head && !mayLag {
			tally = new(t.Tally())
		}
		return nil
	})
	if err != nil || tally == nil {
		return head != c.head, err
	}
	if tally.Size() >= largeField {
		if err := d.heavy.Acquire(ctx, 1); err != nil {
			return false, err
		}
		defer d.heavy.Release(1)
	}
	c.table = &Table{
		Summary: tally.Summary, Standings: tally.Standings(), Comparisons: tally.Comparisons, Roster: tally.Roster,
	}
	c.head = head
	c.keepUntil = time.Now().Add(min(lagFactor*time.Since(began), maxLag))
	return false, nil
}
