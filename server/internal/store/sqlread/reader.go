// Package sqlread implements store.Reader in SQL that SQLite and PostgreSQL
// both understand, over tables that they lay out alike.
package sqlread

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Reader is a store.Reader.
type Reader struct {
	DB *sql.DB
	// Timeout, unless zero, is how long a query may take.
	Timeout time.Duration
}

// Player implements store.Reader.
func (r Reader) Player(ctx context.Context, token store.TokenHash) (*match.Player, error) {
	p, err := only(Query(ctx, r, func(p *match.Player) []any { return []any{&p.ID, &p.Name} },
		`SELECT id, name FROM players WHERE token_hash = $1`, token[:]))
	return &p, err
}

// Events implements store.Reader.
func (r Reader) Events(ctx context.Context, id match.ID, after int) ([]match.Event, error) {
	return Query(ctx, r, func(e *match.Event) []any {
		return []any{&e.Kind, (*micros)(&e.Time), &e.Mark, &e.Cell.Row, &e.Cell.Col, (*detail)(&e.Detail)}
	}, `SELECT kind, at, mark, cell_row, cell_col, detail FROM events
		WHERE game = (SELECT seq FROM games WHERE id = $1) AND version > $2 ORDER BY version`, string(id), after)
}

// Requested implements store.Reader.
func (r Reader) Requested(ctx context.Context, req store.Request) (match.ID, error) {
	return only(Query(ctx, r, gameID,
		`SELECT games.id FROM requests JOIN games ON seq = game WHERE requests.id = $1 AND player = $2`, []byte(req.ID), req.Player))
}

// Due implements store.Reader.
func (r Reader) Due(ctx context.Context, now time.Time, limit int) ([]match.ID, error) {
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
func (r Reader) List(ctx context.Context, q store.Query) ([]store.Entry, error) {
	text, args := ListSQL(q)
	return Query(ctx, r, func(e *store.Entry) []any { return []any{&e.ID, &e.Cursor} }, text, args...)
}

// CountUnfinished implements store.Reader.
func (r Reader) CountUnfinished(ctx context.Context, player string) (int, error) {
	count := func(n *int) []any { return []any{n} }
	if player == "" {
		return only(Query(ctx, r, count, `SELECT count(*) FROM games WHERE phase < 3`))
	}
	return only(Query(ctx, r, count, `SELECT (SELECT count(*) FROM games WHERE x = $1 AND phase < 3)
		+ (SELECT count(*) FROM games WHERE o = $1 AND phase < 3 AND x IS DISTINCT FROM o)`, player))
}

// Seekers implements store.Reader.
func (r Reader) Seekers(ctx context.Context, now time.Time) ([]store.Seeker, error) {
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

// Query returns a T for each row, scanned into the fields that columns picks.
func Query[T any](ctx context.Context, r Reader, columns func(*T) []any, text string, args ...any) (all []T, err error) {
	defer func(caller context.Context) {
		if err != nil { // A caller who gave up says nothing about the store.
			all, err = nil, cmp.Or(caller.Err(), fmt.Errorf("%w: %w", store.ErrUnavailable, err))
		}
	}(ctx)
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	rows, err := r.DB.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

func only[T any](all []T, err error) (T, error) {
	if len(all) == 0 {
		var none T
		return none, cmp.Or(err, store.ErrNotFound)
	}
	return all[0], nil
}

// micros scans microseconds since 1970.
type micros time.Time

func (t *micros) Scan(src any) error {
	n, ok := src.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", src)
	}
	*t = micros(time.UnixMicro(n).UTC())
	return nil
}

// detail scans JSON, or NULL for none.
type detail match.Detail

func (d *detail) Scan(src any) error {
	if text, ok := src.(string); ok {
		return json.Unmarshal([]byte(text), d)
	}
	return nil
}
