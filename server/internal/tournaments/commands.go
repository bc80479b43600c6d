package tournaments

import (
	"context"
	"errors"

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

// Create creates a tournament. If the organizer has used requestID before, it returns the existing tournament's id.
func (d *Director) Create(ctx context.Context, requestID string, setup tournament.Setup) (id match.ID, err error) {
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
	err := store.RetryConflicts(func() error {
		return d.withLock(ctx, id, func(t *lockedTournament) error {
			e, err := c.Decide(t.Tournament)
			if e == nil {
				return err
			}
			return d.commit(ctx, t, *e, store.Write{})
		})
	})
	if _, isJoin := c.(tournament.Join); err != nil || isJoin {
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
