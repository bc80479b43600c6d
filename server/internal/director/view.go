package director

import (
	"context"
	"maps"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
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
	// Roster is for the organiser alone.
	Roster []tournament.TakenPlace
}

// A viewCache is what a room keeps for its readers. Its lock is taken before the room's,
// so that rating a large field holds up no game.
type viewCache struct {
	lock *semaphore.Weighted
	view *View
	// table was made when the log ended at head, and may lag behind it until keepUntil.
	table     *Table
	head      store.Head
	keepUntil time.Time
	// lookedAt is when the view was last brought up to date.
	lookedAt time.Time
}

// Get returns a tournament with every command that has been acknowledged. Its games may have gone a little further.
func (d *Director) Get(ctx context.Context, id match.ID) (*View, error) {
	rm := d.rooms.enter(id)
	defer d.rooms.leave(rm)
	return d.look(ctx, rm, time.Now())
}

// look returns a view that was up to date at some time after a given one. It is the same
// view as before unless something has changed.
func (d *Director) look(ctx context.Context, rm *room, after time.Time) (*View, error) {
	g := &rm.viewCache
	if err := g.lock.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer g.lock.Release(1)
	if g.lookedAt.After(after) { // Those who have waited together share one look.
		return g.view, nil
	}
	began := time.Now()
	table, err := d.tabulate(ctx, rm)
	if err != nil {
		return nil, err
	}
	players := make([]string, len(table.Standings))
	for i, standing := range table.Standings {
		players[i] = standing.Player.ID
	}
	present, err := d.config.Presence.Among(ctx, players, rm.id)
	if err != nil {
		return nil, err
	}
	if g.view == nil || table != g.view.Table || !maps.Equal(present, g.view.Present) {
		g.view = &View{table, present}
	}
	g.lookedAt = began
	return g.view, nil
}

// tabulate returns a room's table, which it makes again if need be. The caller holds the viewCache's lock.
func (d *Director) tabulate(ctx context.Context, rm *room) (*Table, error) {
	g := &rm.viewCache
	var tally *tournament.Tally
	var head store.Head
	var began time.Time
	err := d.inRoom(ctx, rm.id, func(rm *room) error {
		head, began = rm.head, time.Now()
		mayLag := began.Before(g.keepUntil) && g.head.Version >= rm.state.LastCommand
		if head != g.head && !mayLag {
			tally = new(rm.state.Tally())
		}
		return nil
	})
	if err != nil {
		return nil, err
	} else if tally == nil {
		return g.table, nil
	}
	if tally.Size() >= largeField {
		if err := d.heavy.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer d.heavy.Release(1)
	}
	g.table = &Table{
		Summary: tally.Summary, Standings: tally.Standings(), Comparisons: tally.Comparisons, Roster: tally.Roster,
	}
	g.head = head
	g.keepUntil = time.Now().Add(min(lagFactor*time.Since(began), maxLag))
	return g.table, nil
}
