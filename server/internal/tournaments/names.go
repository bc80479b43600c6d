package tournaments

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// hideDeletedNames removes the names of deleted players from the cached table. The log alone is not enough for that,
// because a player's Erased event is appended some time after the deletion. namesVersion must have been read before the
// table was updated. The caller must hold c.lock.
func (d *Director) hideDeletedNames(ctx context.Context, c *viewCache, namesVersion int64) error {
	if namesVersion != c.namesVersion {
		deleted, err := d.deletedPlayers(ctx, c.table)
		if err != nil {
			return err
		}
		c.deleted, c.namesVersion = deleted, namesVersion
	}
	c.table = c.table.withoutNamesOf(c.deleted)
	return nil
}

// deletedPlayers returns the set of the ids of a table's organizer and entrants who have been deleted.
func (d *Director) deletedPlayers(ctx context.Context, table *Table) (map[string]bool, error) {
	players := []*match.Player{new(table.Summary.Setup.Organizer)}
	for _, standing := range table.Standings {
		players = append(players, new(standing.Player))
	}
	if err := d.config.DB.LoadNames(ctx, table.Summary.ID, players); err != nil {
		return nil, err
	}
	deleted := map[string]bool{}
	for _, p := range players {
		if p.Deleted {
			deleted[p.ID] = true
		}
	}
	return deleted, nil
}

// withoutNamesOf returns a copy of the table without the names of the given players, or t itself if it has none of
// them. Like an Erased event, it keeps the roster of a tournament that has not started.
func (t *Table) withoutNamesOf(deleted map[string]bool) *Table {
	if len(deleted) == 0 {
		return t
	}
	next := *t
	next.Standings, next.Roster = slices.Clone(t.Standings), slices.Clone(t.Roster)
	changed := false
	hide := func(player string, name *string) {
		if deleted[player] && *name != "" {
			*name, changed = "", true
		}
	}
	hide(next.Summary.Setup.Organizer.ID, &next.Summary.Setup.Organizer.Name)
	for i, standing := range next.Standings {
		hide(standing.Player.ID, &next.Standings[i].Player.Name)
	}
	if next.Summary.Status != tournament.Open {
		for i, entry := range next.Roster {
			hide(entry.Player, &next.Roster[i].Name)
			hide(entry.Player, &next.Roster[i].ExternalID)
		}
	}
	if !changed {
		return t
	}
	return &next
}
