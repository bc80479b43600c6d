package games

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// checkNames returns store.ErrConflict if a player's name has been erased since the game was loaded.
func (r *Referee) checkNames(ctx context.Context, game *match.Snapshot) error {
	var cached, stored []*match.Player
	for _, p := range []*match.Player{game.Seats.X, game.Seats.O} {
		if p != nil {
			cached, stored = append(cached, p), append(stored, new(*p))
		}
	}
	if err := r.config.DB.LoadNames(ctx, game.Setup.Tournament, stored); err != nil {
		return err
	}
	if !slices.EqualFunc(cached, stored, func(a, b *match.Player) bool { return *a == *b }) {
		return store.ErrConflict
	}
	return nil
}

// withCurrentNames returns a version of a game that has just been committed, without any name that was erased before
// the commit. It reads the store only if the commit has revealed an erasure. The caller must hold the entry's lock.
func withCurrentNames(ctx context.Context, e *entry, version int) (*match.Snapshot, error) {
	game, err := e.CatchUp(ctx, time.Time{})
	if err != nil {
		return nil, err
	}
	return game.At(version), nil
}

// loadNames fills in the player names in events that have been read from the store.
func (r *Referee) loadNames(ctx context.Context, events []match.Event) error {
	var players []*match.Player
	var tournament match.ID
	for _, e := range events {
		players = append(players, e.Players()...)
		if e.Detail.Setup != nil {
			tournament = e.Detail.Setup.Tournament
		}
	}
	return r.config.DB.LoadNames(ctx, tournament, players)
}
