package sqlread

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Query returns a T for each row, scanned into the fields that columns picks.
func Query[T any](ctx context.Context, r *Reader, columns func(*T) []any, text string, args ...any) (all []T, err error) {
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
	stmt, err := r.prepare(ctx, text)
	if err != nil {
		return nil, err
	}
	rows, err := stmt.QueryContext(ctx, args...)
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

func (r *Reader) prepare(ctx context.Context, text string) (*sql.Stmt, error) {
	if stmt, ok := r.prepared.Load(text); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := r.DB.PrepareContext(ctx, text)
	if err == nil {
		r.prepared.Store(text, stmt) // Closing the DB closes it, and any rival's.
	}
	return stmt, err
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
