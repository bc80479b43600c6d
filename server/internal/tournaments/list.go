package tournaments

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// Find returns ErrNotFound unless there is a tournament. It reads no log.
func (d *Director) Find(ctx context.Context, id match.ID) error {
	if found, err := d.config.DB.HasTournament(ctx, id); found || err != nil {
		return err
	}
	return ErrNotFound
}

// Games returns those of a tournament's games that pass a filter.
func (d *Director) Games(
	ctx context.Context, id match.ID, filter tournament.GameFilter,
) (games []tournament.ListedGame, err error) {
	err = d.withLock(ctx, id, func(t *locked) error {
		games = t.Games(filter)
		return nil
	})
	return games, err
}
