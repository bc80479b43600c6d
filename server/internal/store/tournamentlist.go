package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// A TournamentCursor identifies the last tournament of a page, for keyset pagination. The zero value requests the
// first page.
type TournamentCursor struct {
	Created int64
	ID      match.ID
}

// A TournamentPage requests one page of tournaments, newest first.
type TournamentPage struct {
	// Player selects the tournaments that a player organizes or has joined. If it is empty, the listed tournaments
	// are selected.
	Player string
	After  TournamentCursor
	Limit  int
}

// SQL returns the query for the page, and its arguments.
func (p TournamentPage) SQL() (string, []any) {
	const (
		selectRows = `SELECT id, name, organizer, organizer_name_number, settings, created_us,
			status, current_round, round_count, finished_games, forfeited_games, game_count, early_finish, has_roster
			FROM tournaments WHERE `
		newestFirst = ` ORDER BY created_us DESC, id DESC LIMIT $3`
		onPage      = ` AND (created_us, id) < ($1, $2)` + newestFirst
	)
	args := []any{cursorTime(p.After.Created, string(p.After.ID)), string(p.After.ID), p.Limit}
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
		&s.Status, &s.Round, &s.Rounds, &s.FinishedGames, &s.ForfeitedGames, &s.GameCount, &s.EarlyFinish,
		&s.HasRoster,
	}
}

// ListTournaments returns a page of tournaments without their openings. It also returns the cursor for the next page,
// which is zero on the last page. It omits tournaments whose settings cannot be decoded.
func (r *Reader) ListTournaments(
	ctx context.Context, page TournamentPage,
) (summaries []*tournament.Summary, next TournamentCursor, err error) {
	wanted := page.Limit
	page.Limit++ // An extra row shows whether there is another page.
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
