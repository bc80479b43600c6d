package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// The tournaments table has everything that a list shows, so that listing reads no logs. A row is updated in the same
// write as the log, which remains the source of truth. "status < 3" selects open and running tournaments.
var (
	insertTournament = declareChange(`
		INSERT INTO tournaments (id, name, organizer, organizer_name_number, listed, settings, has_roster, created_us)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`)
	updateTournament = declareChange(`
		UPDATE tournaments
		SET status = $2, current_round = $3, round_count = $4, finished_games = $5, forfeited_games = $6,
			game_count = $7, early_finish = $8, due_us = $9
		WHERE id = $1`)
	closeTournament    = declareChange(`UPDATE tournaments SET closed_us = $2 WHERE id = $1`)
	reopenTournament   = declareChange(`UPDATE tournaments SET closed_us = NULL, settings = $2 WHERE id = $1`)
	postponeTournament = declareChange(`
		UPDATE tournaments SET due_us = $3
		WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM tournament_events WHERE tournament = $1 AND version > $2)`)
	markOrganizerDeleted = declareChange(
		`UPDATE tournaments SET organizer_deleted = true WHERE id = $1 AND organizer = $2`)
	deleteTournament = declareChange(`DELETE FROM tournaments WHERE id = $1`)
)

// InsertTournament stores a new tournament and its roster. Follow it with UpdateTournament.
func InsertTournament(id match.ID, setup tournament.Setup) []Change {
	settings := settingsColumn(setup.Settings)
	changes := []Change{insertTournament(
		id, setup.Name, setup.Organizer.ID, setup.Organizer.NameNumber, setup.Settings.Listed, settings,
		len(setup.Roster) > 0, setup.Created.UnixMicro(),
	).withSize(logBytes + len(setup.Name) + len(settings))}
	if setup.Settings.IsLadder() {
		changes = append(changes, insertLadder(id))
	}
	for i, entry := range setup.Roster {
		size := rosterRowBytes + len(entry.Name) + len(entry.ExternalID)
		changes = append(changes, insertRosterEntry(id, i+1, entry.Name, entry.ExternalID).withSize(size))
	}
	return changes
}

func settingsColumn(s tournament.Settings) string {
	s.Openings = nil
	encoded, _ := json.Marshal(s) // Valid settings can always be encoded as JSON.
	return string(encoded)
}

// UpdateTournament stores a tournament's progress, and the time at which a server must next check it.
func UpdateTournament(id match.ID, p tournament.Progress, due time.Time) Change {
	return updateTournament(
		id, p.Status, p.Round, p.Rounds, p.FinishedGames, p.ForfeitedGames, p.GameCount, p.EarlyFinish, due.UnixMicro())
}

// CloseTournament records when a tournament ended, and marks all of its entrants as inactive.
func CloseTournament(id match.ID, now time.Time) []Change {
	return []Change{closeTournament(id, now.UnixMicro()), deactivateEntrants(id)}
}

// ExtendTournament stores a tournament's new settings, and undoes CloseTournament. It requires that no entrant has
// withdrawn.
func ExtendTournament(id match.ID, s tournament.Settings) []Change {
	return []Change{reopenTournament(id, settingsColumn(s)), activateEntrants(id)}
}

// PostponeTournament sets when a tournament is next due. It does nothing if the tournament has events after head.
func PostponeTournament(head Head, due time.Time) Change {
	return postponeTournament(head.ID, head.Version, due.UnixMicro())
}

// EraseFromTournament removes a deleted player from a tournament's rows. Unless the tournament is still open, it also
// erases the player's entry from the roster. Use it with cluster.Bus.AnnounceNameErasure.
func EraseFromTournament(id match.ID, player string) []Change {
	return []Change{
		eraseRosterName(id, player), incrementNameErasures(),
		DeleteEntrant(id, player), markOrganizerDeleted(id, player),
	}
}

// DeleteTournament returns the write that deletes all of a tournament's data except its games.
func DeleteTournament(id match.ID) Write {
	return Write{FreesSpace: true, Changes: []Change{
		deleteTournamentEvents(id), deleteEntrants(id), deleteRoster(id), deletePendingResults(id),
		deleteLadder(id), deleteLadderGames(id), deleteRatings(id), deleteTournamentRequest(id), deleteTournament(id),
	}}
}

// HasTournament reports whether a tournament exists.
func (r *Reader) HasTournament(ctx context.Context, id match.ID) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT true FROM tournaments WHERE id = $1`, string(id))
}

// DueTournaments returns the unfinished tournaments that are due at now, most overdue first.
func (r *Reader) DueTournaments(ctx context.Context, now time.Time) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID],
		`SELECT id FROM tournaments WHERE status < 3 AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
}

// TournamentsClosedBefore returns the tournaments that ended before the given time, oldest first.
func (r *Reader) TournamentsClosedBefore(ctx context.Context, before time.Time) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID],
		`SELECT id FROM tournaments WHERE closed_us < $1 ORDER BY closed_us`, before.UnixMicro())
}

// TournamentToErase returns one tournament that a player organizes or has joined, and from which the player has not
// been erased yet. It returns "" if there is none.
func (r *Reader) TournamentToErase(ctx context.Context, player string) (match.ID, error) {
	return queryOne[match.ID](ctx, r, `
		SELECT tournament FROM entrants WHERE player = $1
		UNION ALL SELECT id FROM tournaments WHERE organizer = $1 AND NOT organizer_deleted
		LIMIT 1`, player)
}
