package tournaments

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// commit stores an event with all that goes with it, as part of a write, and then applies and publishes it.
func (d *Director) commit(ctx context.Context, t *locked, e tournament.Event, w store.Write) error {
	now := time.Now()
	detail, _ := json.Marshal(e) // An event holds nothing that JSON cannot.
	row := store.Event{Tag: rand.Int32(), At: now.UnixMicro(), Detail: string(detail)}
	w.AppendToTournament(t.entry.Head(), row)
	changes := []cluster.Change{
		{Topic: cluster.Tournaments, Head: store.Head{ID: t.ID, Version: t.Version + 1, Tag: row.Tag}},
	}
	for _, player := range addRowChanges(&w, t.Tournament, e, now) {
		changes = append(changes, cluster.Change{Topic: cluster.Entrants, Players: [2]string{player}})
	}
	for _, change := range changes {
		d.config.Bus.Attach(&w, change)
	}
	if err := d.chargeQuota(ctx, &w, t.Tournament, e); err != nil {
		return err
	}
	if err := d.write(ctx, t.Tournament, e, w); err != nil {
		t.entry.Invalidate() // A rival has stored this version, or we may have.
		return d.config.DB.WrapUnreadable(t.ID, err)
	}

	head, err := t.apply(e, row.Tag)
	t.entry.Set(t.cachedTournament, head)
	for _, change := range changes {
		d.config.Bus.Publish(change)
	}
	d.note(t.ID, e)
	return d.config.DB.WrapUnreadable(t.ID, err)
}

// write creates an event's games along with it.
func (d *Director) write(ctx context.Context, t *tournament.Tournament, e tournament.Event, w store.Write) error {
	if e.Erased != "" {
		defer d.config.Bus.ErasingNames(&w)()
	}
	if e.GamesStarted == nil {
		return d.config.DB.WriteEvents(ctx, w, e.Players())
	}
	var created []games.NewGame
	for i, setup := range t.Setups(e.GamesStarted) {
		created = append(created, games.NewGame{ID: e.GamesStarted[i].ID, Setup: setup})
	}
	if d.config.ChargeOrganizer != nil {
		ctx = store.WithMeter(ctx, func(bytes int) {
			d.config.ChargeOrganizer(t.Setup.Organizer.ID, bytes+unattendedBytes(created))
		})
	}
	_, err := d.config.Referee.CreateAll(ctx, created, w)
	return err
}

// unattendedBytes returns the most that the moves of the games between two computers can take in the
// store. No call is charged for those.
func unattendedBytes(created []games.NewGame) (bytes int) {
	for _, game := range created {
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
		d.config.Log.Info("tournament created", "tournament", id, "organizer", e.Created.Organizer.ID)
	case e.Closed != 0:
		d.config.Log.Info("tournament ended", "tournament", id, "cancelled", e.Closed == tournament.Cancelled)
	}
}
