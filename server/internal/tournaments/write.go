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

// commit adds an event and its related row changes to w and stores it. It then applies the event to the cached
// tournament and publishes it.
func (d *Director) commit(ctx context.Context, t *lockedTournament, e tournament.Event, w store.Write) error {
	now := time.Now()
	detail, _ := json.Marshal(e) // Marshaling an Event cannot fail.
	row := store.Event{Tag: rand.Int32(), At: now.UnixMicro(), Detail: string(detail)}
	w.AppendToTournament(t.entry.Head(), row)
	changes := []cluster.Change{
		{Topic: cluster.Tournaments, Head: store.Head{ID: t.ID, Version: t.Version + 1, Tag: row.Tag}},
	}
	for _, player := range addRowChanges(&w, t.Tournament, e, now) {
		changes = append(changes,
			cluster.Change{Topic: cluster.Entrants, Head: store.Head{ID: t.ID}, Players: [2]string{player}})
	}
	if t.Setup.Settings.IsLadder() {
		addLadderRowChanges(&w, t, e)
	}
	for _, change := range changes {
		d.config.Bus.Attach(&w, change)
	}
	if err := d.chargeQuota(ctx, &w, t.Tournament, e); err != nil {
		return err
	}
	if err := d.write(ctx, t.Tournament, e, w); err != nil {
		t.entry.Invalidate() // Either another writer has stored this version, or this write might have succeeded.
		return d.config.DB.WrapUnreadable(t.ID, err)
	}

	head, err := t.apply(e, row.Tag)
	t.entry.Set(t.cachedTournament, head)
	for _, change := range changes {
		d.config.Bus.Publish(change)
	}
	d.logEvent(t.ID, e)
	return d.config.DB.WrapUnreadable(t.ID, err)
}

// write stores w. Any games that the event starts are created in the same write.
func (d *Director) write(ctx context.Context, t *tournament.Tournament, e tournament.Event, w store.Write) error {
	if e.Erased != "" {
		defer d.config.Bus.AnnounceNameErasure(&w)()
	}
	if e.GamesEnded != nil && t.Setup.Settings.IsLadder() {
		moves, err := d.bytesOfMoves(ctx, e.GamesEnded)
		if err != nil {
			return err
		}
		ctx = d.chargingOrganizer(ctx, t, moves)
	}
	if e.GamesStarted == nil {
		return d.config.DB.WriteEvents(ctx, w, e.Players())
	}
	var created []games.NewGame
	for i, setup := range t.Setups(e.GamesStarted) {
		created = append(created, games.NewGame{ID: e.GamesStarted[i].ID, Setup: setup})
	}
	_, err := d.config.Referee.CreateAll(d.chargingOrganizer(ctx, t, computerOnlyBytes(created)), created, w)
	return err
}

// logEvent logs the creation and the end of a tournament.
func (d *Director) logEvent(id match.ID, e tournament.Event) {
	switch {
	case e.Created != nil:
		d.config.Log.Info("tournament created", "tournament", id, "organizer", e.Created.Organizer.ID)
	case e.Closed != 0:
		d.config.Log.Info("tournament ended", "tournament", id, "cancelled", e.Closed == tournament.Canceled)
	}
}
