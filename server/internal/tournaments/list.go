package tournaments

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// CheckExists returns ErrNotFound if there is no tournament with the given id. It does not read the log.
func (d *Director) CheckExists(ctx context.Context, id match.ID) error {
	if found, err := d.config.DB.HasTournament(ctx, id); found || err != nil {
		return err
	}
	return ErrNotFound
}

// Games returns the games of a tournament that match a filter.
func (d *Director) Games(
	ctx context.Context, id match.ID, filter tournament.GameFilter,
) (games []tournament.ListedGame, err error) {
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		games = t.Games(filter)
		return nil
	})
	return games, err
}

// Pairings returns the pairings of a tournament that match a filter.
func (d *Director) Pairings(
	ctx context.Context, id match.ID, filter tournament.PairingFilter,
) (pairings []tournament.ListedPairing, err error) {
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		pairings = t.Pairings(filter)
		return nil
	})
	return pairings, err
}
