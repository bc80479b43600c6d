package games

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A NewGame describes a game to create.
type NewGame struct {
	ID    match.ID
	Setup match.Setup
}

// Create stores and publishes a new game. The game is added to w, which can have its own conditions and changes.
func (r *Referee) Create(ctx context.Context, id match.ID, setup match.Setup, w store.Write) (*match.Snapshot, error) {
	games, err := r.CreateAll(ctx, []NewGame{{id, setup}}, w)
	if err != nil {
		return nil, err
	}
	return games[0], nil
}

// createRematch creates the game that a decision offers. The cached game might not show yet that another server has
// deleted the invited player, so the write checks that too.
func (r *Referee) createRematch(ctx context.Context, d match.Decision, w store.Write) error {
	invited := d.Rematch.Invited
	if invited != "" {
		w.Require(store.PlayerNotDeleted(invited))
	}
	_, err := r.Create(ctx, d.Event.Detail.Rematch, *d.Rematch, w)
	if invited == "" || !errors.Is(err, store.ErrConflict) {
		return err
	}
	switch err := r.config.DB.CheckNotDeleted(ctx, invited); {
	case errors.Is(err, store.ErrPlayerDeleted):
		return match.ErrOpponentDeleted
	case err != nil:
		return err
	default:
		return store.ErrConflict
	}
}

// CreateAll is like Create, but creates several games atomically.
func (r *Referee) CreateAll(ctx context.Context, games []NewGame, w store.Write) ([]*match.Snapshot, error) {
	type pending struct {
		entry  *entry
		match  *match.Match
		change cluster.Change
	}
	var all []pending
	var players []*match.Player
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
		players = append(players, event.Players()...)
		change := changeOf(m.Snapshot, created.Event.Tag)
		r.config.Bus.Attach(&w, change)

		// Hold the lock until the game is published, to block any reader that finds the game in a list before then.
		e := r.cache.Acquire(game.ID)
		defer e.Release()
		if err := e.Lock(ctx); err != nil {
			return nil, err
		}
		defer e.Unlock()
		all = append(all, pending{e, m, change})
	}
	if err := r.config.DB.WriteEvents(ctx, w, players); err != nil {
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
