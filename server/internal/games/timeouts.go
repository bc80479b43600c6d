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
	// computerDelay is the time after which a game that is waiting for the computer's move becomes due again.
	computerDelay = time.Second
)

// checkTime is the job step for a game whose due time has passed. It ends the game if the time has run out. Otherwise
// it stores the next due time and, if it is the computer's turn, publishes the game again so that the computer moves.
func (r *Referee) checkTime(ctx context.Context, seq store.Seq) (more bool, err error) {
	entries, err := r.config.DB.HeadsBySeq(ctx, []store.Seq{seq})
	if err != nil {
		return false, err
	} else if len(entries) == 0 {
		return false, fmt.Errorf("%w: game number %d is due for a timeout check but cannot be found",
			store.ErrDamaged, seq)
	}
	game, err := r.Do(ctx, entries[0].Head.ID, match.CheckTime{})
	if errors.Is(err, ErrNotFound) {
		return false, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	} else if err != nil || game.Over() {
		return false, err
	}
	due := game.NextCheck(r.config.Uptime.Known().Outages)
	if game.ComputerToMove() != 0 {
		r.config.Bus.Publish(cluster.Change{Topic: cluster.Games, Game: game})
		due = time.Now().Add(computerDelay)
	}
	return false, r.config.DB.Write(store.WriteOf(store.PostponeGame(game.ID, game.Version, due)))
}
