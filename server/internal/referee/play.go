package referee

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Do carries out a command and returns the game just after it. This is the one
// way in which a game changes: decide, commit, and only then publish.
func (r *Referee) Do(ctx context.Context, id match.ID, c match.Command) (*match.Snapshot, error) {
	began := r.horizon()
	rm := r.rooms.enter(id)
	defer r.rooms.leave(rm)
	if err := rm.takeFloor(ctx); err != nil {
		return nil, err
	}
	defer rm.yieldFloor()

	// A stale cache cannot make a wrong change, as the store would refuse it. It
	// could give a wrong answer without one, so that is decided twice.
	var asOf time.Time
	for lost := 0; ; {
		m, err := r.catchUp(ctx, rm, asOf)
		if err != nil {
			return nil, err
		}
		if m.Version == lost { // to no rival: the game has left the store
			return nil, ErrGameNotFound
		}
		d, err := m.Decide(c, time.Now())
		if err != nil || d.Settled != nil {
			if asOf.Equal(began) {
				return d.Settled, err
			}
			asOf = began
			continue
		}
		next, err := r.commit(rm, m, d.Event)
		if !errors.Is(err, store.ErrConflict) {
			return next, err
		}
		lost = m.Version // Read what the winner wrote, and decide again.
	}
}

// commit stores the event that follows m, and publishes its outcome.
func (r *Referee) commit(rm *room, m *match.Match, e match.Event) (*match.Snapshot, error) {
	next, err := m.Apply(e)
	if err != nil {
		return nil, err
	}
	change := store.Change(next, e)
	if e.Kind == match.RematchOffered { // which must not name a game that is not there
		_, err = r.create(e.Detail.Rematch, m.Sequel(e.Mark), func(c *store.Create) { c.Offer = &change })
	} else {
		err = r.write(change)
	}
	if err != nil {
		rm.doubt() // A rival stored this version, or we may have.
		return nil, err
	}
	rm.publish(next)
	r.computer.notice(next.Snapshot)
	return next.Snapshot, nil
}

func (r *Referee) write(w store.Write) error { return r.uptime.observe(r.writer.Write(w)) }
