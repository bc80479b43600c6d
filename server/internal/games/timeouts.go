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
	timeoutsAtOnce = 256
	// computerDelay is how soon a game that waits for the computer falls due again.
	computerDelay = time.Second
)

// checkTime is the step for a game that is due. It ends the game if its time has run out. Otherwise it
// reminds the computer of the game, and stores when to look at it again.
func (r *Referee) checkTime(ctx context.Context, seq store.Seq) (more bool, err error) {
	entries, err := r.config.DB.Entries(ctx, []store.Seq{seq})
	if err != nil {
		return false, err
	} else if len(entries) == 0 {
		return false, fmt.Errorf("%w: game number %d is due for a timeout check but cannot be found", store.ErrDamaged, seq)
	}
	game, err := r.Do(ctx, entries[0].Head.ID, match.CheckTime{})
	if errors.Is(err, ErrNotFound) {
		return false, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	} else if err != nil || game.Over() {
		return false, err
	}
	due := game.Due(r.config.Uptime.Known().Outages)
	if game.ComputerToMove() != 0 {
		r.config.Bus.Publish(cluster.Change{Topic: cluster.Games, Game: game})
		due = time.Now().Add(computerDelay)
	}
	return false, r.config.DB.Write(store.WriteOf(store.PostponeGame(game.ID, game.Version, due)))
}
