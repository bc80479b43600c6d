package games

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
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
		entry  *entry
		match  *match.Match
		change cluster.Change
	}
	var all []pending
	var seated []*match.Player
	namesVersion := r.config.DB.NamesVersion()
	for _, game := range games {
		event := match.Create(game.Setup, time.Now())
		m, err := match.Replay(game.ID, event)
		if err != nil {
			return nil, err
		}
		created := store.Creation{
			Game: game.ID, Event: encode(event), Listed: game.Setup.Listed, Listing: listing(m.Snapshot, m.Seats),
			Tournament: game.Setup.Tournament,
		}
		w.Creations = append(w.Creations, created)
		seated = append(seated, event.Players()...)
		change := changeOf(m.Snapshot, created.Event.Tag)
		r.config.Bus.Attach(&w, change)

		// The lock keeps out anyone who finds the game in a list before it is published.
		e := r.cache.Acquire(game.ID)
		defer e.Release()
		if err := e.Lock(ctx); err != nil {
			return nil, err
		}
		defer e.Unlock()
		all = append(all, pending{e, m, change})
	}
	if err := r.config.DB.WriteEvents(ctx, w, seated); err != nil {
		return nil, err
	}
	snapshots := make([]*match.Snapshot, len(all))
	for i, p := range all {
		p.entry.Set(cachedGame{p.match, namesVersion}, p.change.Head)
		r.activity.created.Add(1)
		r.config.Bus.Publish(p.change)
		snapshots[i] = p.match.Snapshot
	}
	return snapshots, nil
}
