package tournaments

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// prepareLocalGames stores the openings that the given games need, and then calls BeforeGames. It does nothing unless
// this is a local run and games are about to start.
func (d *Director) prepareLocalGames(ctx context.Context, t *lockedTournament, starting []tournament.Game) error {
	if starting == nil || d.config.BeforeGames == nil {
		return nil
	}
	for {
		e, err := t.MoreOpenings(starting, d.config.MoreOpenings)
		if err != nil {
			return err
		} else if e == nil {
			return d.config.BeforeGames(t.InProgressWith(starting))
		}
		if err := d.commit(ctx, t, *e, store.Write{}); err != nil {
			return err
		}
	}
}

// AnnounceGames calls BeforeGames for the games that are in progress in a local run, and returns those games.
func (d *Director) AnnounceGames(ctx context.Context, id match.ID) (games []tournament.GamePlayers, err error) {
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		games = t.InProgressWith(nil)
		return d.config.BeforeGames(games)
	})
	return games, err
}
