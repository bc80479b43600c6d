package store

import (
	"cmp"

	"github.com/tictactoe/tictactoe/internal/match"
)

// ReportDamage logs that something cannot be read, unless it has done so before.
// The id is that of a game or a tournament. It is empty if it is not known, or if the damage is in neither.
func (r *Reader) ReportDamage(id match.ID, err error) {
	if _, again := r.reported.LoadOrStore(cmp.Or(string(id), err.Error()), nil); again {
		return
	}
	if id == "" {
		r.Log.Error("a part of the store cannot be read; calls that need it get DAMAGED", "error", err)
	} else {
		r.Log.Error("a game or a tournament cannot be read; all others go on", "id", id, "error", err)
	}
}
