package tournaments

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// DeleteEndedBefore deletes the tournaments that ended before the given time, together with their games. If a deletion
// fails, the next call retries it. A tournament that cannot be read is never deleted.
func (d *Director) DeleteEndedBefore(ctx context.Context, before time.Time) {
	old, _ := d.config.DB.TournamentsClosedBefore(ctx, before)
	for _, id := range old {
		listed, err := d.Games(ctx, id, tournament.GameFilter{Limit: tournament.MaxGames})
		games := make([]match.ID, len(listed))
		for i, game := range listed {
			games[i] = game.ID
		}
		// Delete the log last, because it is the only record of which games remain to be deleted.
		if err == nil && d.config.Referee.Delete(ctx, games) == nil {
			_ = d.config.DB.Write(store.DeleteTournament(id))
			d.cache.Invalidate(id)
		}
	}
}
