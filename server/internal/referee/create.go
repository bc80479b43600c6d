package referee

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A NewGame is one to create.
type NewGame struct {
	ID    match.ID
	Setup match.Setup
}

// Create stores and publishes a new game, as part of a write that may have
// conditions and changes of its own.
func (r *Referee) Create(ctx context.Context, id match.ID, setup match.Setup, w store.Write) (*match.Snapshot, error) {
	games, err := r.CreateAll(ctx, []NewGame{{id, setup}}, w)
	if err != nil {
		return nil, err
	}
	return games[0], nil
}

// CreateAll is Create for several games, of which it makes all or none.
func (r *Referee) CreateAll(ctx context.Context, games []NewGame, w store.Write) ([]*match.Snapshot, error) {
	type pending struct {
		room  *room
		match *match.Match
		tag   int32
	}
	var all []pending
	var seated []*match.Player
	namesVersion := r.config.Reader.NamesVersion()
	for _, game := range games {
		e := match.Create(game.Setup, time.Now())
		m, err := match.Replay(game.ID, e)
		if err != nil {
			return nil, err
		}
		created := store.Creation{
			Game: game.ID, Event: encode(e), Listed: game.Setup.Listed, Listing: listing(m.Snapshot, m.Seats),
			Tournament: game.Setup.Tournament,
		}
		w.Creations = append(w.Creations, created)
		seated = append(seated, e.Players()...)

		// The lock keeps out anyone who finds the game in a list before it is published.
		rm := r.cache.enter(game.ID)
		defer r.cache.leave(rm)
		if err := rm.lock(ctx); err != nil {
			return nil, err
		}
		defer rm.unlock()
		all = append(all, pending{rm, m, created.Event.Tag})
	}
	if err := r.Write(ctx, w, seated...); err != nil {
		return nil, err
	}
	snapshots := make([]*match.Snapshot, len(all))
	for i, p := range all {
		p.room.publish(p.match, p.tag)
		p.room.namesVersion.Store(namesVersion)
		r.activity.created.Add(1)
		r.announce(p.match.Snapshot)
		snapshots[i] = p.match.Snapshot
	}
	return snapshots, nil
}
