package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// A TournamentCursor is the last tournament of a page. The zero value comes before the first page.
type TournamentCursor struct {
	Created int64
	ID      match.ID
}

// A TournamentPage asks for some tournaments, newest first.
type TournamentPage struct {
	// Player asks for those that a player organizes or is entered in. Empty asks for the listed ones.
	Player string
	After  TournamentCursor
	Limit  int
}

// SQL returns the query for a page, and its arguments.
func (p TournamentPage) SQL() (string, []any) {
	const (
		selectRows = `SELECT id, name, organizer, organizer_name_number, settings, created_us,
			status, current_round, round_count, finished_games, game_count FROM tournaments WHERE `
		newestFirst = ` ORDER BY created_us DESC, id DESC LIMIT $3`
		onPage      = ` AND (created_us, id) < ($1, $2)` + newestFirst
	)
	args := []any{afterOrFirst(p.After.Created, string(p.After.ID)), string(p.After.ID), p.Limit}
	if p.Player == "" {
		return selectRows + `listed` + onPage, args
	}
	return selectRows + `id IN (
		SELECT id FROM (
			SELECT id FROM tournaments WHERE organizer = $4 AND NOT organizer_deleted` + onPage + `
		) AS organized
		UNION ALL SELECT tournament FROM (
			SELECT tournament FROM entrants WHERE player = $4 AND (tournament_created_us, tournament) < ($1, $2)
			ORDER BY tournament_created_us DESC, tournament DESC LIMIT $3
		) AS entered
	)` + newestFirst, append(args, p.Player)
}

type tournamentRow struct {
	summary  tournament.Summary
	settings string
	created  int64
}

func (t *tournamentRow) columns() []any {
	s := &t.summary
	return []any{
		&s.ID, &s.Setup.Name, &s.Setup.Organizer.ID, &s.Setup.Organizer.NameNumber, &t.settings, &t.created,
		&s.Status, &s.Round, &s.Rounds, &s.FinishedGames, &s.GameCount,
	}
}

// ListTournaments returns a page of tournaments without their openings, and the cursor for the next page,
// which is zero if there is none. It leaves out those whose rows cannot be read.
func (r *Reader) ListTournaments(
	ctx context.Context, page TournamentPage,
) (summaries []*tournament.Summary, next TournamentCursor, err error) {
	wanted := page.Limit
	page.Limit++ // One more shows whether another page follows.
	text, args := page.SQL()
	rows, err := Query(ctx, r, (*tournamentRow).columns, text, args...)
	if err != nil {
		return nil, next, err
	}
	if len(rows) > wanted {
		rows = rows[:wanted]
		next = TournamentCursor{Created: rows[wanted-1].created, ID: rows[wanted-1].summary.ID}
	}
	var organizers []*match.Player
	for _, row := range rows {
		summary := &row.summary
		if err := DecodeDetail(row.settings, &summary.Setup.Settings); err != nil {
			r.ReportDamage(summary.ID, err)
			continue
		}
		summary.Setup.Created = time.UnixMicro(row.created).UTC()
		summaries = append(summaries, summary)
		organizers = append(organizers, &summary.Setup.Organizer)
	}
	return summaries, next, r.LoadNames(ctx, "", organizers)
}
