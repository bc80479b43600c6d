package referee

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Do carries out a command and returns the game just after it. This is the one
// way in which a game changes: decide, commit, and only then publish.
func (r *Referee) Do(ctx context.Context, id match.ID, c match.Command) (*match.Snapshot, error) {
	rm := r.rooms.enter(id)
	defer r.rooms.leave(rm)
	if err := rm.takeFloor(ctx); err != nil {
		return nil, err
	}
	defer rm.yieldFloor()

	for lost := 0; ; {
		m, err := r.catchUp(ctx, rm)
		if err != nil {
			return nil, err
		}
		if m.Version == lost { // to no rival: the game has left the store
			return nil, ErrGameNotFound
		}
		d, err := m.Decide(c, time.Now())
		if err != nil || d.Settled != nil {
			return d.Settled, err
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

// latest returns a room's game, from the store if memory may be behind it.
func (r *Referee) latest(ctx context.Context, rm *room) (*match.Match, error) {
	if m, current := rm.peek(); current {
		return m, nil
	}
	if err := rm.takeFloor(ctx); err != nil {
		return nil, err
	}
	defer rm.yieldFloor()
	return r.catchUp(ctx, rm)
}

// catchUp reads from the store what a room may lack. The caller holds the floor.
func (r *Referee) catchUp(ctx context.Context, rm *room) (*match.Match, error) {
	m, current := rm.peek()
	if current {
		return m, nil
	}
	have := 0
	if m != nil {
		have = m.Version
	}
	events, err := r.store.Events(ctx, rm.id, have)
	switch {
	case err != nil:
		return nil, r.uptime.observe(err)
	case m != nil:
		m, err = m.Apply(events...)
	case len(events) == 0:
		err = ErrGameNotFound
	default:
		m, err = match.Replay(rm.id, events...)
	}
	if err != nil {
		return nil, err
	}
	rm.publish(m)
	return m, nil
}
