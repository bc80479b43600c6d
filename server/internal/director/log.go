package director

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

const (
	// logPrefix keeps a tournament's log from being found as a game's.
	logPrefix = "tournament/"
	// eventsAtOnce bounds one read of a log.
	eventsAtOnce = 2000
	// followUp is how soon after an event a tournament falls due, in case its server does not live to go on.
	followUp = time.Second
)

func logOf(id match.ID) match.ID { return logPrefix + id }

func tournamentOf(log match.ID) match.ID { return match.ID(strings.TrimPrefix(string(log), logPrefix)) }

// catchUp reads what the store has beyond a room's head. The caller holds the lock.
func (d *Director) catchUp(ctx context.Context, rm *room) error {
	full, err := d.readSome(ctx, rm)
	if errors.Is(err, store.ErrConflict) { // The store no longer has the history that is cached.
		rm.forget()
		full, err = d.readSome(ctx, rm)
	}
	for full && err == nil {
		if err := d.heavy.Acquire(ctx, 1); err != nil {
			return err
		}
		full, err = d.readSome(ctx, rm)
		d.heavy.Release(1)
	}
	if err == nil && rm.state == nil {
		return ErrNotFound
	}
	return d.wrapUnreadable(rm.id, err)
}

// readSome applies the next events of a log, and reports whether there may be more.
func (d *Director) readSome(ctx context.Context, rm *room) (full bool, err error) {
	rows, err := d.config.Reader.EventsUpTo(ctx, rm.head, rm.head.Version+eventsAtOnce)
	if err != nil {
		return false, err
	}
	for _, row := range rows {
		var e tournament.Event
		if err := store.DecodeDetail(row.Detail, &e); err != nil {
			return false, err
		} else if !e.Understood() {
			return false, store.ErrNewer
		}
		if err := rm.apply(e, row.Tag); err != nil {
			return false, err
		}
	}
	return len(rows) == eventsAtOnce, nil
}

// apply carries out an event that is in the store.
func (rm *room) apply(e tournament.Event, tag int32) error {
	if rm.state == nil {
		rm.state = tournament.New(rm.id)
	}
	if err := rm.state.Apply(e); err != nil {
		version := rm.state.Version
		rm.forget()
		return fmt.Errorf("%w: version %d is invalid: %w", store.ErrDamaged, version, err)
	}
	rm.head.Version++
	rm.head.Tag = tag
	rm.weight.Store(int64(roomWeight + rm.state.Size()))
	return nil
}

// wrapUnreadable is the referee's WrapUnreadable, for a tournament.
func (d *Director) wrapUnreadable(id match.ID, err error) error {
	return d.config.Referee.WrapUnreadable(logOf(id), err)
}

func encode(e tournament.Event) string {
	text, _ := json.Marshal(e) // An event holds nothing that JSON cannot.
	return string(text)
}

// commit stores an event with all that goes with it, as part of a write, and then applies
// it. The caller holds the lock. After a failure, whatever was stored is read by the next catchUp.
func (d *Director) commit(ctx context.Context, rm *room, e tournament.Event, w store.Write) error {
	now := time.Now()
	row := store.Event{Tag: rand.Int32(), At: now.UnixMicro(), Detail: encode(e)}
	listing := &store.Listing{Phase: store.LogActive, Due: now.Add(followUp).UnixMicro()}
	switch {
	case e.Created != nil:
		w.Creations = []store.Creation{{Game: rm.head.Game, Event: row, Listing: *listing}}
	case e.Closed != 0:
		listing = &store.Listing{Phase: store.LogClosed, Due: now.UnixMicro()}
	case rm.state.Status.Over():
		listing = nil
	}
	if e.Created == nil {
		w.Appends = []store.Append{{After: rm.head, Event: row, Listing: listing, Corrections: corrections(rm.state, e)}}
	}
	affected := index(&w, rm, e)
	if setup, entrants := quotaChange(rm, e); setup != nil {
		lock := d.quotaLocks.of(setup.Organizer.ID)
		if err := lock.Acquire(ctx, 1); err != nil {
			return err
		}
		defer lock.Release(1)
		if err := d.chargeQuota(ctx, &w, rm.id, e, setup, entrants); err != nil {
			return err
		}
	}
	if err := d.write(ctx, rm, e, w); err != nil {
		return d.wrapUnreadable(rm.id, err)
	}
	for _, player := range affected {
		for _, tell := range d.subscribers {
			tell(player)
		}
	}
	d.note(rm.id, e)
	return d.wrapUnreadable(rm.id, rm.apply(e, row.Tag))
}

// write makes an event's games along with it. It stores no name of a player who has been deleted.
func (d *Director) write(ctx context.Context, rm *room, e tournament.Event, w store.Write) error {
	switch {
	case e.Created != nil:
		return d.config.Referee.Write(ctx, w, e.Created.Organizer.ID)
	case e.Joined != nil:
		return d.config.Referee.Write(ctx, w, e.Joined.Player.ID)
	}
	var games []referee.NewGame
	for i, setup := range rm.state.Setups(e.GamesStarted) {
		games = append(games, referee.NewGame{ID: e.GamesStarted[i].ID, Setup: setup})
	}
	if games != nil && d.config.ChargeOrganizer != nil {
		ctx = store.WithMeter(ctx, func(bytes int) {
			d.config.ChargeOrganizer(rm.state.Setup.Organizer.ID, bytes+unattendedBytes(games))
		})
	}
	_, err := d.config.Referee.CreateAll(ctx, games, w)
	return err
}

// unattendedBytes returns the most that the moves of the games between two computers can take in the
// store. No call is charged for those.
func unattendedBytes(games []referee.NewGame) (bytes int) {
	for _, game := range games {
		if setup := game.Setup; setup.X.Computer != 0 && setup.O.Computer != 0 {
			bytes += setup.Rules.Size * setup.Rules.Size * store.EventBytes / 2
		}
	}
	return bytes
}

// note logs the stages of a tournament's life.
func (d *Director) note(id match.ID, e tournament.Event) {
	switch {
	case e.Created != nil:
		d.config.Log.Info("a tournament is created", "tournament", id, "organizer", e.Created.Organizer.ID)
	case e.Closed != 0:
		d.config.Log.Info("a tournament is over", "tournament", id, "cancelled", e.Closed == tournament.Cancelled)
	}
}
