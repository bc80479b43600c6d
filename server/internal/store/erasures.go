package store

import "context"

// A pending erasure marks a deleted player who might still appear in tournaments or unfinished games.
var (
	insertErasure = declareChange(`INSERT INTO pending_erasures (player) VALUES ($1)`)
	erasureExists = declareCondition(`EXISTS (SELECT 1 FROM pending_erasures WHERE player = $1)`)
	deleteErasure = declareChange(`DELETE FROM pending_erasures WHERE player = $1`)
)

// FinishErasure returns the write that deletes a pending erasure. The write fails with ErrConflict if another server
// has already deleted it.
func FinishErasure(player string) Write {
	return Write{Conditions: []Condition{erasureExists(player)}, Changes: []Change{deleteErasure(player)}}
}

// PendingErasures returns the IDs of the deleted players whose erasure is unfinished.
func (r *Reader) PendingErasures(ctx context.Context) ([]string, error) {
	var erasures int64
	players, err := Query(ctx, r, func(player *string) []any { return []any{player, &erasures} },
		`SELECT player, `+SelectNameErasures+` FROM pending_erasures ORDER BY player`)
	if len(players) > 0 {
		r.names.observe(erasures)
	}
	return players, err
}
