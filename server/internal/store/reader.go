package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A Dialect is what a Reader must know of its database.
type Dialect interface {
	// Bound returns the context for one query.
	Bound() (context.Context, context.CancelFunc)
	// Query runs a query, which it prepares only once.
	Query(ctx context.Context, text string, args ...any) (*sql.Rows, error)
	// Classify gives an error of the database its kind.
	Classify(error) error
	// OneOf returns the SQL that follows a column to say that it is in a list, and
	// the argument $1 that goes with it.
	OneOf(list any) (condition string, arg any)
	// Contains returns the SQL that says that one text contains another.
	Contains(text, part string) string
	// JSONElements returns the SQL of a table whose column "value" has the elements of a JSON array.
	JSONElements(array string) string
}

// A Reader reads a store in SQL that every database understands, since they lay
// their tables out alike. It sees every commit that has returned, and none that
// is not durable.
type Reader struct {
	DB *sql.DB
	// Log receives reports of damage.
	Log *slog.Logger

	dialect        Dialect
	connections    *semaphore.Weighted
	maxConnections int64
	// reported holds the damage that has been logged.
	reported sync.Map
	names    namesVersion
}

// NewReader returns a reader that keeps up to a number of connections busy.
func NewReader(db *sql.DB, dialect Dialect, connections int64, log *slog.Logger) *Reader {
	return &Reader{
		DB: db, Log: log, dialect: dialect,
		connections: semaphore.NewWeighted(connections), maxConnections: connections,
	}
}

// Close waits for the queries under way, which closing DB alone would not do, and
// then closes DB. Later queries fail with ErrUnavailable.
func (r *Reader) Close() error {
	if err := r.connections.Acquire(context.Background(), r.maxConnections); err != nil {
		return err
	}
	defer r.connections.Release(r.maxConnections)
	return r.DB.Close()
}

// Query returns a T for each row, scanned into the fields that columns picks.
//
// The caller's context ends the wait for a connection, but not a query that has
// begun. That would cost the connection, so an impatient client could use them all up.
func Query[T any](ctx context.Context, r *Reader, columns func(*T) []any, text string, args ...any) ([]T, error) {
	bound, cancel := r.dialect.Bound()
	defer cancel()
	if err := r.connections.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.connections.Release(1)
	rows, err := r.dialect.Query(bound, text, args...)
	if err != nil {
		return nil, r.dialect.Classify(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			if bound.Err() != nil {
				return nil, r.dialect.Classify(err)
			}
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		all = append(all, row)
	}
	if err := rows.Err(); err != nil {
		return nil, r.dialect.Classify(err)
	}
	return all, nil
}

// oneColumn is the columns of a query whose rows are single values.
func oneColumn[T any](value *T) []any { return []any{value} }

// queryRow returns the row of a query that has at most one, or else the zero value.
func queryRow[T any](
	ctx context.Context, r *Reader, columns func(*T) []any, text string, args ...any,
) (row T, err error) {
	rows, err := Query(ctx, r, columns, text, args...)
	if len(rows) > 0 {
		row = rows[0]
	}
	return row, err
}

// queryOne is queryRow for a single value.
func queryOne[T any](ctx context.Context, r *Reader, text string, args ...any) (T, error) {
	return queryRow(ctx, r, oneColumn[T], text, args...)
}
