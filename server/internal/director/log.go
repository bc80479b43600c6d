package director

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// eventsAtOnce bounds one read of a log.
const eventsAtOnce = 2000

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
	if err == nil && rm.head.Version == 0 {
		return ErrNotFound
	}
	return d.config.Referee.WrapUnreadable(rm.id, err)
}

// readSome applies the next events of a log, and reports whether there may be more.
func (d *Director) readSome(ctx context.Context, rm *room) (full bool, err error) {
	rows, err := d.config.Reader.TournamentEvents(ctx, rm.head, eventsAtOnce)
	if err != nil {
		return false, err
	}
	events := make([]tournament.Event, len(rows))
	for i, row := range rows {
		if err := store.DecodeDetail(row.Detail, &events[i]); err != nil {
			return false, err
		} else if !events[i].Understood() {
			return false, store.ErrNewer
		}
	}
	if err := d.loadNames(ctx, rm.id, events); err != nil {
		return false, err
	}
	for i, e := range events {
		if err := rm.apply(e, rows[i].Tag); err != nil {
			return false, err
		}
	}
	return len(rows) == eventsAtOnce, nil
}

// loadNames fills in the names in events that have been read from the store. A name that is erased later
// leaves the cache when the tournament's Erased event is applied.
func (d *Director) loadNames(ctx context.Context, id match.ID, events []tournament.Event) error {
	var players []*match.Player
	for _, e := range events {
		players = append(players, e.Players()...)
		if e.Created != nil && len(e.Created.Roster) > 0 {
			if err := d.config.Reader.LoadRoster(ctx, id, e.Created.Roster); err != nil {
				return err
			}
		}
	}
	return d.config.Reader.LoadNames(ctx, id, players)
}

// apply carries out an event that is in the store.
func (rm *room) apply(e tournament.Event, tag int32) error {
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

func encode(e tournament.Event) string {
	text, _ := json.Marshal(e) // An event holds nothing that JSON cannot.
	return string(text)
}

// commit stores an event with all that goes with it, as part of a write, and then applies
// it. The caller holds the lock. After a failure, whatever was stored is read by the next catchUp.
func (d *Director) commit(ctx context.Context, rm *room, e tournament.Event, w store.Write) error {
	now := time.Now()
	row := store.Event{Tag: rand.Int32(), At: now.UnixMicro(), Detail: encode(e)}
	w.AppendToTournament(rm.head, row)
	affected := addRowChanges(&w, rm.state, e, now)
	if err := d.chargeQuota(ctx, &w, rm.state, e); err != nil {
		return err
	}
	if err := d.write(ctx, rm, e, w); err != nil {
		return d.config.Referee.WrapUnreadable(rm.id, err)
	}
	for _, player := range affected {
		for _, tell := range d.subscribers {
			tell(player)
		}
	}
	d.note(rm.id, e)
	return d.config.Referee.WrapUnreadable(rm.id, rm.apply(e, row.Tag))
}

// write makes an event's games along with it. It stores no name of a player who has been deleted.
func (d *Director) write(ctx context.Context, rm *room, e tournament.Event, w store.Write) error {
	if e.Erased != "" {
		defer d.config.Reader.InvalidateNames()
	}
	if e.GamesStarted == nil {
		return d.config.Referee.Write(ctx, w, e.Players()...)
	}
	var games []referee.NewGame
	for i, setup := range rm.state.Setups(e.GamesStarted) {
		games = append(games, referee.NewGame{ID: e.GamesStarted[i].ID, Setup: setup})
	}
	if d.config.ChargeOrganizer != nil {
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
