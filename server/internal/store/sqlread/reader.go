// Package sqlread implements store.Reader in SQL that SQLite and PostgreSQL
// both understand, over tables that they lay out alike.
package sqlread

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Reader is a store.Reader.
type Reader struct {
	DB *sql.DB
	// Timeout, unless zero, is how long a query may take.
	Timeout time.Duration

	prepared sync.Map // from a query's text to its *sql.Stmt
}

// Player implements store.Reader.
func (r *Reader) Player(ctx context.Context, token store.TokenHash) (*match.Player, error) {
	p, err := only(Query(ctx, r, func(p *match.Player) []any { return []any{&p.ID, &p.Name} },
		`SELECT id, name FROM players WHERE token_hash = $1`, token[:]))
	return &p, err
}

// Events implements store.Reader.
func (r *Reader) Events(ctx context.Context, id match.ID, after int) ([]match.Event, error) {
	return Query(ctx, r, func(e *match.Event) []any {
		return []any{&e.Kind, (*micros)(&e.Time), &e.Mark, &e.Cell.Row, &e.Cell.Col, (*detail)(&e.Detail)}
	}, `SELECT kind, at, mark, cell_row, cell_col, detail FROM events
		WHERE game = (SELECT seq FROM games WHERE id = $1) AND version > $2 ORDER BY version`, string(id), after)
}

// Requested implements store.Reader.
func (r *Reader) Requested(ctx context.Context, req store.Request) (match.ID, error) {
	return only(Query(ctx, r, gameID,
		`SELECT games.id FROM requests JOIN games ON seq = game WHERE requests.id = $1 AND player = $2`, []byte(req.ID), req.Player))
}

// Due implements store.Reader.
func (r *Reader) Due(ctx context.Context, now time.Time, limit int) ([]match.ID, error) {
	return Query(ctx, r, gameID,
		`SELECT id FROM games WHERE phase < 3 AND due <= $1 ORDER BY due LIMIT $2`, now.UnixMicro(), limit)
}

// ListSQL returns the query for a list, and its arguments. Each condition in it
// matches a partial index to the letter.
func ListSQL(q store.Query) (string, []any) {
	page := func(condition string) string {
		return `SELECT id, seq FROM games WHERE ` + condition + ` AND seq < $1 ORDER BY seq DESC LIMIT $2`
	}
	own := func(condition string) string {
		return `SELECT * FROM (` + page(`x = $3`+condition) + `) AS x UNION SELECT * FROM (` + page(`o = $3`+condition) + `) AS o
			ORDER BY seq DESC LIMIT $2`
	}
	args := []any{cmp.Or(q.Before, math.MaxInt64), q.Limit}
	switch q.Filter {
	case store.OpenGames:
		return page(`listed AND phase = 0`), args
	case store.LiveGames:
		return page(`listed AND phase = 2`), args
	case store.OwnGames:
		return own(``), append(args, q.Player)
	default:
		return own(` AND phase < 3`), append(args, q.Player)
	}
}

// List implements store.Reader.
func (r *Reader) List(ctx context.Context, q store.Query) ([]store.Entry, error) {
	text, args := ListSQL(q)
	return Query(ctx, r, func(e *store.Entry) []any { return []any{&e.ID, &e.Cursor} }, text, args...)
}

// CountUnfinished implements store.Reader.
func (r *Reader) CountUnfinished(ctx context.Context, player string) (int, error) {
	count := func(n *int) []any { return []any{n} }
	if player == "" {
		return only(Query(ctx, r, count, `SELECT count(*) FROM games WHERE phase < 3`))
	}
	return only(Query(ctx, r, count, `SELECT (SELECT count(*) FROM games WHERE x = $1 AND phase < 3)
		+ (SELECT count(*) FROM games WHERE o = $1 AND phase < 3 AND x IS DISTINCT FROM o)`, player))
}

// Seekers implements store.Reader.
func (r *Reader) Seekers(ctx context.Context, now time.Time) ([]store.Seeker, error) {
	return Query(ctx, r, func(s *store.Seeker) []any {
		s.Player = new(match.Player)
		return []any{
			&s.Player.ID, &s.Player.Name, &s.RequestID, &s.Rules.Size, &s.Rules.WinLength, &s.Rules.MoveTimeout,
			(*micros)(&s.Since), (*micros)(&s.Lease),
		}
	}, `SELECT player, name, request, size, win_length, move_timeout_ns, since, lease
		FROM seekers JOIN players ON id = player WHERE lease > $1 ORDER BY since, player, request`, now.UnixMicro())
}

func gameID(id *match.ID) []any { return []any{id} }
