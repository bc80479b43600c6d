package tournaments

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// DeleteClosedBefore deletes the tournaments that ended before a time, and their games. One that fails is
// left for the next call, and one that cannot be read stays.
func (d *Director) DeleteClosedBefore(ctx context.Context, before time.Time) {
	old, _ := d.config.DB.TournamentsClosedBefore(ctx, before)
	for _, id := range old {
		listed, err := d.Games(ctx, id, tournament.GameFilter{Limit: tournament.MaxGames})
		games := make([]match.ID, len(listed))
		for i, game := range listed {
			games[i] = game.ID
		}
		// The log goes last, since it alone says which games are left.
		if err == nil && d.config.Referee.Delete(ctx, games) == nil {
			_ = d.config.DB.Write(store.DeleteTournament(id))
			d.cache.Invalidate(id)
		}
	}
}
