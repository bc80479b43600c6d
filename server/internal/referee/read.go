package referee

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Get returns a game with every change acknowledged so far.
func (r *Referee) Get(ctx context.Context, id match.ID) (*match.Snapshot, error) {
	rm := r.cache.enter(id)
	defer r.cache.leave(rm)
	return r.current(ctx, rm)
}

// current returns a room's game with every change acknowledged so far. Unless the
// store is shared, each of those has passed through memory.
func (r *Referee) current(ctx context.Context, rm *room) (*match.Snapshot, error) {
	if r.config.Shared == nil {
		return r.latest(ctx, rm, time.Time{})
	}
	return r.latest(ctx, rm, time.Now())
}

// latest returns a room's game. It reads the store if memory is known to be
// stale, or if readAfter is not zero and it has not done so since then.
func (r *Referee) latest(ctx context.Context, rm *room, readAfter time.Time) (*match.Snapshot, error) {
	if m, fresh := r.peek(rm); fresh && readAfter.IsZero() {
		return m.Snapshot, nil
	}
	if err := rm.lock(ctx); err != nil {
		return nil, err
	}
	defer rm.unlock()
	m, err := r.catchUp(ctx, rm, readAfter)
	if err != nil {
		return nil, err
	}
	return m.Snapshot, nil
}

// peek returns a room's game, and whether there is no reason to think that it or its names are out of date.
func (r *Referee) peek(rm *room) (m *match.Match, fresh bool) {
	namesAreCurrent := rm.namesVersion.Load() == r.config.Reader.NamesVersion()
	m, fresh = rm.peek()
	return m, fresh && namesAreCurrent
}

// catchUp is latest for a caller who holds the room's lock. Those who have
// waited for that lock together share one read.
func (r *Referee) catchUp(ctx context.Context, rm *room, readAfter time.Time) (*match.Match, error) {
	m, fresh := r.peek(rm)
	if fresh && (readAfter.IsZero() || rm.readAt.After(readAfter)) {
		return m, nil
	}
	began := time.Now()
	suspected := rm.suspected()
	rows, err := r.config.Reader.Events(ctx, rm.head)
	reload := errors.Is(err, store.ErrConflict) // The store no longer has the history that is cached.
	namesVersion := r.config.Reader.NamesVersion()
	if err == nil && m != nil && namesVersion != rm.namesVersion.Load() {
		reload, err = r.namesChanged(ctx, m.Snapshot)
	}
	if reload {
		m = nil
		rows, err = r.config.Reader.Events(ctx, store.Head{ID: rm.id})
	}
	if err == nil {
		m, err = r.advance(ctx, rm.id, m, rows)
	}
	if err != nil {
		return nil, r.WrapUnreadable(rm.id, err)
	}
	tag := rm.head.Tag
	if len(rows) > 0 {
		tag = rows[len(rows)-1].Tag
	}
	rm.readAt = began
	rm.publish(m, tag)
	rm.namesVersion.Store(namesVersion) // This follows publish, so that peek never pairs it with the old names.
	rm.clear(suspected)
	return m, nil
}

// IsUnreadable reports whether an error holds an UnreadableError.
func IsUnreadable(err error) bool {
	_, found := errors.AsType[*UnreadableError](err)
	return found
}

// WrapUnreadable logs damage or a newer format, and returns it as an UnreadableError.
// Any other error, or nil, is returned as it is.
func (r *Referee) WrapUnreadable(id match.ID, err error) error {
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNewer) {
		r.config.Reader.ReportDamage(id, err)
		return &UnreadableError{err}
	}
	return err
}

// advance returns the game after the rows that follow m, or after a whole log if m is nil.
func (r *Referee) advance(
	ctx context.Context, id match.ID, m *match.Match, rows []store.Event,
) (_ *match.Match, err error) {
	events := make([]match.Event, len(rows))
	for i, row := range rows {
		if events[i], err = decode(row); err != nil {
			return nil, err
		}
	}
	if err := r.loadNames(ctx, events); err != nil {
		return nil, err
	}
	switch {
	case m != nil:
		m, err = m.Apply(events...)
	case len(events) > 0:
		m, err = match.Replay(id, events...)
	default:
		return nil, ErrGameNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return m, nil
}
