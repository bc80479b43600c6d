package store

import (
	"cmp"
	"log/slog"

	"github.com/tictactoe/tictactoe/internal/match"
)

// ReportDamage logs that something cannot be read, unless it has done so before.
// The game is empty if it is not known, or if the damage is in no game.
func (r *Reader) ReportDamage(game match.ID, err error) {
	if _, again := r.reported.LoadOrStore(cmp.Or(string(game), err.Error()), nil); again {
		return
	}
	log := cmp.Or(r.Log, slog.Default())
	if game == "" {
		log.Error("a part of the store cannot be read; calls that need it get DAMAGED", "error", err)
	} else {
		log.Error("a game or a tournament cannot be read; it is left out of lists, and all others go on", "game", game, "error", err)
	}
}
