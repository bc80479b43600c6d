package referee

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// horizon returns the time after which the store must have been read, for an
// answer to hold every change acknowledged by now. For a store of our own it is
// zero, as every change passes through our memory.
func (r *Referee) horizon() time.Time {
	if r.shared == nil {
		return time.Time{}
	}
	return time.Now()
}

// latest returns a room's game. It reads the store if memory may be behind, or
// if it has not done so since asOf.
func (r *Referee) latest(ctx context.Context, rm *room, asOf time.Time) (*match.Match, error) {
	if m, current := rm.peek(); current && asOf.IsZero() {
		return m, nil
	}
	if err := rm.takeFloor(ctx); err != nil {
		return nil, err
	}
	defer rm.yieldFloor()
	return r.catchUp(ctx, rm, asOf)
}

// catchUp reads from the store what a room may lack. The caller holds the floor.
func (r *Referee) catchUp(ctx context.Context, rm *room, asOf time.Time) (*match.Match, error) {
	m, current := rm.peek()
	if current && (asOf.IsZero() || rm.asked.After(asOf)) { // Those who queue for the floor share a read.
		return m, nil
	}
	asked, have := time.Now(), 0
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
	rm.asked = asked
	rm.publish(m)
	return m, nil
}
