package director

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// deleteOld deletes the tournaments that have been over for longer than the retention,
// and their games. One that fails is left for the next time, and one that cannot be read stays.
func (d *Director) deleteOld(ctx context.Context) {
	old, _ := d.config.Reader.TournamentsClosedBefore(ctx, time.Now().Add(-d.config.Retention))
	for _, id := range old {
		listed, err := d.Games(ctx, id, tournament.GameFilter{Limit: tournament.MaxGames})
		games := make([]match.ID, len(listed))
		for i, game := range listed {
			games[i] = game.ID
		}
		// The log goes last, since it alone says which games are left.
		if err == nil && d.config.Referee.Delete(ctx, games) == nil {
			_ = d.config.Writer.Write(store.DeleteTournament(id))
		}
	}
}
