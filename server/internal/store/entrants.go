package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// An Entrant is a row of the entrants table: one player in one tournament. The computer has no row.
type Entrant struct {
	Tournament match.ID
	// TournamentCreated is the sort key for listing a player's tournaments.
	TournamentCreated time.Time
	Player            string
	// RosterIndex is the entrant's index in the roster, starting at 1. It is zero if the tournament has no roster.
	RosterIndex int
	// Active is true if the tournament is not over and the entrant has not withdrawn.
	Active bool
}

var (
	insertEntrant = declareChange(`
		INSERT INTO entrants (tournament, player, place, active, tournament_created_us) VALUES ($1, $2, $3, $4, $5)`)
	deactivateEntrant  = declareChange(`UPDATE entrants SET active = false WHERE tournament = $1 AND player = $2`)
	deactivateEntrants = declareChange(`UPDATE entrants SET active = false WHERE tournament = $1`)
	activateEntrants   = declareChange(`UPDATE entrants SET active = true WHERE tournament = $1`)
	deleteEntrant      = declareChange(`DELETE FROM entrants WHERE tournament = $1 AND player = $2`)
	deleteEntrants     = declareChange(`DELETE FROM entrants WHERE tournament = $1`)
)

// InsertEntrant stores an entrant.
func InsertEntrant(e Entrant) Change {
	created := e.TournamentCreated.UnixMicro()
	return insertEntrant(e.Tournament, e.Player, e.RosterIndex, e.Active, created).withSize(2 * rowBytes)
}

// DeactivateEntrant records that an entrant has withdrawn.
func DeactivateEntrant(tournament match.ID, player string) Change {
	return deactivateEntrant(tournament, player)
}

// DeleteEntrant deletes the row of a player who is no longer an entrant.
func DeleteEntrant(tournament match.ID, player string) Change {
	return deleteEntrant(tournament, player)
}

// IsActiveEntrant reports whether a player is an active entrant in any tournament.
func (r *Reader) IsActiveEntrant(ctx context.Context, player string) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT true FROM entrants WHERE player = $1 AND active LIMIT 1`, player)
}
