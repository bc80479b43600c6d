package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
)

// Query returns a T for each row, scanned into the fields that columns picks.
func Query[T any](ctx context.Context, r *Reader, columns func(*T) []any, text string, args ...any) ([]T, error) {
	// A caller who gave up says nothing about the store.
	caller := ctx
	failed := func(err error) ([]T, error) { return nil, cmp.Or(caller.Err(), r.Classify(err)) }
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	stmt, err := r.prepare(ctx, text)
	if err != nil {
		return failed(err)
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return failed(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			if ctx.Err() != nil {
				return failed(err)
			}
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		all = append(all, row)
	}
	if err := rows.Err(); err != nil {
		return failed(err)
	}
	return all, nil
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

// oneColumn is the columns of a query whose rows are single values.
func oneColumn[T any](value *T) []any { return []any{value} }

// queryOne returns the value of a query that has at most one, or else the zero value.
func queryOne[T any](ctx context.Context, r *Reader, text string, args ...any) (value T, err error) {
	values, err := Query(ctx, r, oneColumn[T], text, args...)
	if len(values) > 0 {
		value = values[0]
	}
	return value, err
}
