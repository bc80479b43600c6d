package games

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	timeoutWorkers = 256
	// computerRetryInterval is how long to wait before checking again whether the computer has moved.
	computerRetryInterval = time.Second
)

// checkTime is called by the job runner for each game whose due time has passed. seq is the game's row number.
//
// It ends the game if the time has run out. Otherwise it stores the next due time and, if it is the computer's turn,
// publishes the game again so that the computer moves. more is always false, because one call does all of the work.
func (r *Referee) checkTime(ctx context.Context, seq store.Seq) (more bool, err error) {
	heads, err := r.config.DB.HeadsBySeq(ctx, []store.Seq{seq})
	if err != nil {
		return false, err
	} else if len(heads) == 0 {
		return false, fmt.Errorf("%w: game number %d is due for a timeout check but cannot be found",
			store.ErrDamaged, seq)
	}
	game, err := r.Do(ctx, heads[0].Head.ID, match.CheckTime{})
	if errors.Is(err, ErrNotFound) {
		return false, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	} else if err != nil || game.Over() {
		return false, err
	}
	due := game.NextCheck(r.config.Uptime.Known().Outages)
	if game.ComputerToMove() != 0 {
		r.config.Bus.Publish(cluster.Change{Topic: cluster.Games, Game: game})
		due = time.Now().Add(computerRetryInterval)
	}
	return false, r.config.DB.Write(store.WriteOf(store.PostponeGame(game.ID, game.Version, due)))
}
