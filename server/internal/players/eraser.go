package players

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// resignationBatchSize limits concurrent resignations. It keeps each commit short, because players' moves wait for the
// same commit.
const resignationBatchSize = 128

// An Eraser completes the deletion of a player: it removes the player from their tournaments, deletes their remaining
// names and resigns their games. A pending erasure is a row in the store, so it survives a crash. Any server can run
// its next step, and it is safe for several servers to do so at once.
type Eraser struct {
	DB      store.DB
	Referee *games.Referee
	// LeaveTournament removes a player from one tournament. done is true if the player had no more tournaments to be
	// removed from.
	LeaveTournament func(ctx context.Context, player string) (done bool, err error)
	Log             *slog.Logger
}

// Job returns the background job that performs erasures. Each step is short, so a player with many tournaments does not
// delay other erasures.
func (e Eraser) Job() jobs.Job[string] {
	return jobs.Job[string]{
		Find: func(ctx context.Context, _ time.Time) ([]string, error) { return e.DB.PendingErasures(ctx) },
		Step: func(ctx context.Context, player string) (more bool, err error) {
			more, err = e.step(ctx, player)
			if errors.Is(err, store.ErrDamaged) {
				e.DB.ReportDamage("", err)
			}
			return more && err == nil, err
		},
		Workers: 1,
	}
}

func (e Eraser) step(ctx context.Context, player string) (more bool, err error) {
	if done, err := e.LeaveTournament(ctx, player); !done || err != nil {
		return true, err
	}
	namesLeft, err := e.DB.HasNames(ctx, player)
	if err != nil {
		return false, err
	}
	if namesLeft { // The player had more names than the initial deletion removes.
		return true, e.DB.Write(store.WriteOf(store.DeleteNames(player)))
	}
	if err := e.resignAll(ctx, player); err != nil {
		return false, err
	}
	err = e.DB.Write(store.FinishErasure(player))
	if errors.Is(err, store.ErrConflict) { // Another server has finished the erasure.
		return false, nil
	} else if err == nil {
		e.Log.Info("deleted player's name erased", "player", player)
	}
	return false, err
}

// resignAll resigns a player's unfinished games. It skips any that cannot be read.
func (e Eraser) resignAll(ctx context.Context, player string) error {
	page := store.Page{Filter: store.OwnUnfinishedGames, Player: player, Limit: resignationBatchSize}
	for {
		games, err := e.DB.ListGames(ctx, page)
		if err != nil || len(games) == 0 {
			return err
		}
		heads, err := e.DB.HeadsBySeq(ctx, games)
		if err != nil {
			return err
		}
		var group errgroup.Group
		for _, game := range heads {
			group.Go(func() error { return e.resign(ctx, game.Head.ID, player) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
		page.Before = games[len(games)-1]
	}
}

func (e Eraser) resign(ctx context.Context, game match.ID, player string) error {
	_, err := e.Referee.Do(ctx, game, match.Withdraw{By: &match.Player{ID: player}})
	if store.IsUnreadable(err) || errors.Is(err, match.ErrNotYourSeat) {
		// The store listed the game as this player's, so ErrNotYourSeat means that the data is damaged.
		return nil
	}
	return err
}
