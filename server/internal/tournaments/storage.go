package tournaments

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A StorageBudget limits how quickly the tournaments of an organizer can add data to the store.
type StorageBudget interface {
	ChargeOrganizer(player string, bytes int)
	// OrganizerHasRoom reports whether the organizer's ladders may start more games.
	OrganizerHasRoom(player string) bool
}

// moveBytes is the estimated size of one move in the store.
const moveBytes = store.EventBytes / 2

// chargingOrganizer returns a context whose writes are charged to the organizer, each with extra more bytes.
func (d *Director) chargingOrganizer(ctx context.Context, t *tournament.Tournament, extra int) context.Context {
	if d.config.Storage == nil {
		return ctx
	}
	organizer := t.Setup.Organizer.ID
	return store.WithMeter(ctx, func(bytes int) { d.config.Storage.ChargeOrganizer(organizer, bytes+extra) })
}

// computerOnlyBytes returns an upper bound on the storage for the moves of games between two computers. These moves
// have no caller whose storage budget could be charged.
func computerOnlyBytes(created []games.NewGame) (bytes int) {
	for _, game := range created {
		if setup := game.Setup; setup.X.Computer != 0 && setup.O.Computer != 0 {
			bytes += setup.Rules.Size * setup.Rules.Size * moveBytes
		}
	}
	return bytes
}

// bytesOfMoves returns the storage that the moves of finished games use. A ladder charges it to the organizer, because
// no quota limits the total number of its games, and a move is never rejected for lack of storage budget.
func (d *Director) bytesOfMoves(ctx context.Context, results []tournament.Result) (bytes int, err error) {
	ids := make([]match.ID, len(results))
	for i, result := range results {
		ids[i] = result.Game
	}
	heads, err := d.config.DB.Heads(ctx, ids)
	for _, head := range heads {
		bytes += head.Version * moveBytes
	}
	return bytes, err
}
