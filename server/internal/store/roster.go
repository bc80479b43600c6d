package store

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

var (
	insertRosterEntry = declareChange(
		`INSERT INTO roster (tournament, place, name, external_id) VALUES ($1, $2, $3, $4)`)
	// eraseRosterName does nothing while the tournament is open (status 1). Until the start, a name on the roster is
	// only part of the organizer's list, and must remain for the next player who takes that entry.
	eraseRosterName = declareChange(`
		DELETE FROM roster WHERE tournament = $1
			AND place = (SELECT place FROM entrants WHERE tournament = $1 AND player = $2)
			AND (SELECT status FROM tournaments WHERE id = $1) <> 1`)
	deleteRoster = declareChange(`DELETE FROM roster WHERE tournament = $1`)
)

// LoadRoster fills in the names and external IDs of a roster that was read from an event. Erased ones stay empty.
func (r *Reader) LoadRoster(ctx context.Context, id match.ID, roster []tournament.RosterEntry) error {
	type row struct {
		place            int
		name, externalID string
	}
	rows, err := Query(ctx, r, func(p *row) []any { return []any{&p.place, &p.name, &p.externalID} },
		`SELECT place, name, external_id FROM roster WHERE tournament = $1 AND place BETWEEN 1 AND $2`,
		string(id), len(roster))
	for _, p := range rows {
		roster[p.place-1].Name, roster[p.place-1].ExternalID = p.name, p.externalID
	}
	return err
}
