package referee

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Do carries out a command and returns the game just after it. This is the one
// way in which a game changes: decide, commit, and only then publish.
func (r *Referee) Do(ctx context.Context, id match.ID, c match.Command) (*match.Snapshot, error) {
	asked := time.Now()
	rm := r.cache.enter(id)
	defer r.cache.leave(rm)
	if err := rm.lock(ctx); err != nil {
		return nil, err
	}
	defer rm.unlock()

	// A stale cache cannot make a wrong change, as the store would refuse it. It
	// could give a wrong answer without one, so that is decided again after a read.
	var readAfter time.Time
	var refused store.Head
	confirmed := false
	for {
		m, err := r.catchUp(ctx, rm, readAfter)
		if err != nil {
			return nil, err
		} else if rm.head == refused {
			return nil, r.WrapUnreadable(id, fmt.Errorf("%w: its log does not end where it seems to", store.ErrDamaged))
		}
		known := r.config.Schedule.Known()
		d, err := m.Decide(c, match.Time{Asked: asked, Now: time.Now(), Outages: known.Outages})
		switch {
		case d.Next == nil && (r.config.Shared == nil || !readAfter.IsZero()):
			return d.Settled, err
		case d.Next == nil:
			readAfter = asked
		case !confirmed && mayMissAnOutage(known, m, d.Event):
			if err := r.config.Schedule.Confirm(ctx, asked); err != nil {
				return nil, err
			}
			confirmed = true
		default:
			switch err := r.commit(ctx, rm, d); {
			case errors.Is(err, store.ErrConflict):
				refused = rm.head // The next round reads what the winner wrote.
			case errors.Is(err, store.ErrDamaged):
				return nil, r.WrapUnreadable(id, err)
			case err != nil:
				return nil, err
			case d.Event.Kind != match.TimedOut: // After a timeout the command has yet to be answered.
				return d.Next.Snapshot, d.Refusal
			}
		}
	}
}

// mayMissAnOutage reports whether an event could be different if more outages were
// known. One might excuse a timeout, or lessen what a player is charged.
func mayMissAnOutage(known schedule.Known, m *match.Match, e match.Event) bool {
	if e.Kind == match.TimedOut {
		return known.Until.Before(m.Deadline(known.Outages))
	}
	return (e.Kind == match.Moved || m.ClockRuns()) && known.Stale()
}

// Attend is a schedule.Attend. It ends a game whose time has run out, and reminds
// the subscribers of one that goes on.
func (r *Referee) Attend(ctx context.Context, id match.ID) (*match.Snapshot, error) {
	game, err := r.Do(ctx, id, match.CheckTime{})
	if err == nil && !game.Over() {
		r.announce(game)
	}
	return game, err
}

// commit stores a decision, and publishes the game that follows from it.
func (r *Referee) commit(ctx context.Context, rm *room, d match.Decision) (err error) {
	appended := store.Append{After: rm.head, Event: encode(d.Event), Listing: relisting(d)}
	w := store.Write{Appends: []store.Append{appended}}
	if tournament := d.Next.Setup.Tournament; tournament != "" && d.Event.Detail.Result != nil {
		result := store.PendingResult{Tournament: tournament, Game: rm.id, Outcome: d.Next.Result.Outcome}
		w.Add(store.InsertPendingResult(result))
	}
	if d.Rematch != nil {
		_, err = r.Create(ctx, d.Event.Detail.Rematch, *d.Rematch, w)
	} else {
		err = r.Write(ctx, w, d.Event.Players()...)
	}
	if err != nil {
		rm.markStale() // A rival has stored this version, or we may have.
		return err
	}
	rm.publish(d.Next, appended.Event.Tag)
	r.activity.count(d)
	r.announce(d.Next.Snapshot)
	return nil
}
