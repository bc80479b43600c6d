package tournaments

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Erase removes a deleted player from one of their tournaments. done is true if the player had no more tournaments to
// be removed from.
func (d *Director) Erase(ctx context.Context, player string) (done bool, err error) {
	id, err := d.config.DB.TournamentToErase(ctx, player)
	if id == "" {
		return true, err
	}
	err = d.Do(ctx, id, tournament.Erase{Player: player})
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, ErrNotFound) {
		// The log is unreadable, but the rows can be changed without it.
		w := store.WriteOf(store.EraseFromTournament(id, player)...)
		defer d.config.Bus.AnnounceNameErasure(&w)()
		err = d.config.DB.Write(w)
	}
	return false, err
}
