package store

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

var (
	insertPlace = declareChange(`INSERT INTO roster (tournament, place, name) VALUES ($1, $2, $3)`)
	// While entries are open, a place's name is only the organizer's list, and stays for the next to take it.
	erasePlace = declareChange(`
		DELETE FROM roster WHERE tournament = $1
			AND place = (SELECT place FROM entrants WHERE tournament = $1 AND player = $2)
			AND (SELECT status FROM tournaments WHERE id = $1) <> 1`)
	deleteRoster = declareChange(`DELETE FROM roster WHERE tournament = $1`)
)

// LoadRoster sets the names in a roster that has been read from an event. An erased name stays empty.
func (r *Reader) LoadRoster(ctx context.Context, id match.ID, roster []tournament.Place) error {
	type row struct {
		place int
		name  string
	}
	rows, err := Query(ctx, r, func(p *row) []any { return []any{&p.place, &p.name} },
		`SELECT place, name FROM roster WHERE tournament = $1 AND place BETWEEN 1 AND $2`, string(id), len(roster))
	for _, p := range rows {
		roster[p.place-1].Name = p.name
	}
	return err
}
