package tournaments

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// LookUpRequest returns the id of the tournament that an organizer created with requestID, or "" if there is none.
func (d *Director) LookUpRequest(ctx context.Context, organizer, requestID string) (match.ID, error) {
	if requestID == "" {
		return "", nil
	}
	return d.config.DB.TournamentOfRequest(ctx, store.Request{Player: organizer, ID: requestID})
}

// Create creates a tournament, with the current time as setup.Created. If the organizer has used requestID before, it
// returns the existing tournament's id.
func (d *Director) Create(ctx context.Context, requestID string, setup tournament.Setup) (id match.ID, err error) {
	setup.Created = time.Now().Truncate(time.Microsecond).UTC() // The tournament's row stores microseconds.
	e := d.cache.Acquire(match.NewID())
	defer e.Release()
	if err := e.Lock(ctx); err != nil {
		return "", err
	}
	defer e.Unlock()
	t := &lockedTournament{newCachedTournament(e.ID()), e}
	err = store.RetryConflicts(func() error {
		var w store.Write
		if requestID != "" {
			request := store.Request{Player: setup.Organizer.ID, ID: requestID}
			w.Require(store.TournamentRequestIsNew(request))
			w.Add(store.InsertTournamentRequest(request, t.ID))
		}
		failure := d.commit(ctx, t, tournament.Event{Created: &setup}, w)
		if failure == nil {
			id = t.ID
			return nil
		}
		if id, err = d.LookUpRequest(ctx, setup.Organizer.ID, requestID); id != "" || err != nil {
			return err
		}
		return failure
	})
	return id, err
}

// Do executes a command, and then runs the steps that follow from it. So if the command requires games to end, they
// have ended when Do returns. If it allows games to start, the first batch of them has started.
func (d *Director) Do(ctx context.Context, id match.ID, c tournament.Command) error {
	waitsForEntries, err := d.execute(ctx, id, c)
	if errors.Is(err, tournament.ErrGameNotOver) {
		// The caller might have seen the game end before the tournament has recorded its result.
		if err := d.recordPendingResults(ctx, id); err != nil {
			return err
		}
		waitsForEntries, err = d.execute(ctx, id, c)
	}
	if err != nil || waitsForEntries {
		return err
	}
	defer d.steps.Wake(id)
	for {
		var p progress
		err := store.RetryConflicts(func() (err error) {
			p, err = d.step(ctx, id, false)
			return err
		})
		if errors.Is(err, store.ErrUnavailable) { // The command is stored, and a retry resumes from this point.
			return err
		} else if err != nil || !p.changed || !p.gamesToEnd {
			return nil
		}
	}
}

// execute commits the event of a command, if it has one. It reports whether the tournament is still waiting for
// entries, in which case no step follows from the command.
func (d *Director) execute(ctx context.Context, id match.ID, c tournament.Command) (waitsForEntries bool, err error) {
	err = store.RetryConflicts(func() error {
		return d.withLock(ctx, id, func(t *lockedTournament) error {
			defer func() { waitsForEntries = t.WaitsForEntries() }()
			e, err := c.Decide(t.Tournament)
			if e == nil {
				return err
			}
			return d.commit(ctx, t, *e, store.Write{})
		})
	})
	return waitsForEntries, err
}

// recordPendingResults records the results of all of a tournament's games that have ended.
func (d *Director) recordPendingResults(ctx context.Context, id match.ID) error {
	defer d.steps.Wake(id)
	for more := true; more; {
		err := store.RetryConflicts(func() error {
			pending, err := d.config.DB.PendingResults(ctx, id, stepGames)
			if err != nil {
				return err
			}
			more = len(pending) == stepGames
			return d.withLock(ctx, id, func(t *lockedTournament) error {
				return d.recordResults(ctx, t, pending, false)
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}
