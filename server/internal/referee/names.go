package referee

import (
	"context"
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// ErrPlayerDeleted rejects a write that would seat or enter a deleted player.
var ErrPlayerDeleted = errors.New("the player has been deleted")

// Write commits a write whose events refer to some players, and stores their names with it. The store checks
// that none of them has been deleted, so no server can bring back a name that has been erased.
func (r *Referee) Write(ctx context.Context, w store.Write, players ...*match.Player) error {
	for _, p := range players {
		if p.Computer != 0 {
			continue
		}
		w.Require(store.PlayerNotDeleted(p.ID))
		if p.Place == 0 && p.Name != "" { // Otherwise they play under a name on a roster.
			w.Add(store.InsertName(p))
		}
	}
	err := r.config.Writer.Write(w)
	if err == nil {
		store.Charge(ctx, w)
	}
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	for _, p := range players {
		if account, err := r.config.Reader.AccountByID(ctx, p.ID); err != nil {
			return err
		} else if account != nil && account.Player.Deleted {
			return ErrPlayerDeleted
		}
	}
	return err
}

// namesChanged reports whether a name in a game has been erased since it was loaded.
func (r *Referee) namesChanged(ctx context.Context, game *match.Snapshot) (bool, error) {
	var cached, stored []*match.Player
	for _, p := range []*match.Player{game.Seats.X, game.Seats.O} {
		if p != nil {
			cached, stored = append(cached, p), append(stored, new(*p))
		}
	}
	if err := r.config.Reader.LoadNames(ctx, game.Setup.Tournament, stored); err != nil {
		return false, err
	}
	return !slices.EqualFunc(cached, stored, func(a, b *match.Player) bool { return *a == *b }), nil
}

// loadNames fills in the names in events that have been read from the store.
func (r *Referee) loadNames(ctx context.Context, events []match.Event) error {
	var players []*match.Player
	var tournament match.ID
	for _, e := range events {
		players = append(players, e.Players()...)
		if e.Detail.Setup != nil {
			tournament = e.Detail.Setup.Tournament
		}
	}
	return r.config.Reader.LoadNames(ctx, tournament, players)
}
