package tournaments

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// ladderGamesPerDeletion is the number of rows that one write removes from the ladders' lists of games.
const ladderGamesPerDeletion = 200

// DeleteEndedBefore deletes the tournaments that ended before the given time, together with their games. It also
// deletes the games that ended before then in ladders that are still running. If a deletion fails, the next call
// retries it. A tournament that cannot be read is never deleted.
func (d *Director) DeleteEndedBefore(ctx context.Context, before time.Time) {
	d.deleteLadderGames(ctx, before)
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

func (d *Director) deleteLadderGames(ctx context.Context, before time.Time) {
	for {
		games, err := d.config.DB.LadderGamesEndedBefore(ctx, before, ladderGamesPerDeletion)
		if err != nil || len(games) == 0 {
			return
		}
		// Delete the rows last, because they are the only record of which games remain to be deleted.
		if d.config.Referee.Delete(ctx, games) != nil || d.config.DB.Write(store.DeleteLadderGames(games)) != nil {
			return
		}
	}
}
