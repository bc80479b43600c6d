package director

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// maxRaces is how many races in a row a call may lose before it is told to try again.
const maxRaces = 50

// retryRaces makes an attempt again while it loses races.
func retryRaces(attempt func() error) error {
	for lost := range maxRaces {
		if err := attempt(); !errors.Is(err, store.ErrConflict) {
			return err
		}
		time.Sleep(rand.N(time.Duration(lost+1) * time.Millisecond)) // Otherwise the same server could keep losing.
	}
	return fmt.Errorf("%w: other servers keep changing the tournament", store.ErrUnavailable)
}

// Recall returns the tournament that an organizer's earlier request made, or "".
func (d *Director) Recall(ctx context.Context, organizer, requestID string) (match.ID, error) {
	if requestID == "" {
		return "", nil
	}
	return d.config.Reader.TournamentOfRequest(ctx, store.Request{Player: organizer, ID: requestID})
}

// Create makes a tournament. If its organiser has used requestID before, it returns the one that they got then.
func (d *Director) Create(ctx context.Context, requestID string, setup tournament.Setup) (id match.ID, err error) {
	rm := d.rooms.enter(match.NewID())
	defer d.rooms.leave(rm)
	if err := rm.lock.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer rm.lock.Release(1)
	err = retryRaces(func() error {
		var w store.Write
		if requestID != "" {
			request := store.Request{Player: setup.Organizer.ID, ID: requestID}
			w.Require(store.TournamentRequestIsNew(request))
			w.Add(store.InsertTournamentRequest(request, rm.id))
		}
		refusal := d.commit(ctx, rm, tournament.Event{Created: &setup}, w)
		if refusal == nil {
			id = rm.id
			return nil
		}
		if id, err = d.Recall(ctx, setup.Organizer.ID, requestID); id != "" || err != nil {
			return err
		}
		return refusal
	})
	return id, err
}

// Do carries out a command. By the time that it returns, the games that the command
// ends have ended, and the first of any that it allows have started.
func (d *Director) Do(ctx context.Context, id match.ID, c tournament.Command) error {
	err := retryRaces(func() error {
		return d.inRoom(ctx, id, func(rm *room) error {
			e, err := c.Decide(rm.state)
			if e == nil {
				return err
			}
			return d.commit(ctx, rm, *e, store.Write{})
		})
	})
	if _, onlyEnters := c.(tournament.Join); err != nil || onlyEnters {
		return err
	}
	defer d.queue.add(id, false)
	for {
		var p progress
		err := retryRaces(func() (err error) {
			p, err = d.step(ctx, id, false)
			return err
		})
		if errors.Is(err, store.ErrUnavailable) { // The command is stored, and a repeat goes on from here.
			return err
		} else if err != nil || !p.changed || !p.gamesToEnd {
			return nil
		}
	}
}
