package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A Dialect provides the parts of a Reader that depend on the database.
type Dialect interface {
	// QueryContext returns the context for one query, with the database's timeout if it has one.
	QueryContext() (context.Context, context.CancelFunc)
	// Query runs a query. Each distinct query is prepared once and then reused.
	Query(ctx context.Context, text string, args ...any) (*sql.Rows, error)
	// Classify wraps a database error in ErrUnavailable, ErrDamaged or ErrNewer.
	Classify(error) error
	// OneOf returns SQL that, placed after a column name, tests whether the column's value is in list. It also
	// returns the argument to pass as $1.
	OneOf(list any) (condition string, arg any)
	// Contains returns a SQL expression that tests whether text contains part.
	Contains(text, part string) string
	// JSONElements returns a SQL table expression whose column "value" holds the elements of a JSON array.
	JSONElements(array string) string
}

// A Reader reads from a store. Its SQL works on every supported database, because they all have the same tables.
// It sees every commit that has returned, and never sees a commit that is not durable, except in a local run.
type Reader struct {
	DB *sql.DB
	// Log receives reports of corruption.
	Log *slog.Logger

	dialect        Dialect
	connections    *semaphore.Weighted
	maxConnections int64
	// reported is the set of corruption reports that have already been logged.
	reported sync.Map
	names    namesVersion
}

// NewReader returns a reader that uses at most the given number of connections at once.
func NewReader(db *sql.DB, dialect Dialect, connections int64, log *slog.Logger) *Reader {
	return &Reader{
		DB: db, Log: log, dialect: dialect,
		connections: semaphore.NewWeighted(connections), maxConnections: connections,
	}
}

// Close waits for running queries to finish, which DB.Close alone does not do, and then closes DB.
// Later queries fail with ErrUnavailable.
func (r *Reader) Close() error {
	if err := r.connections.Acquire(context.Background(), r.maxConnections); err != nil {
		return err
	}
	defer r.connections.Release(r.maxConnections)
	return r.DB.Close()
}

// Query runs a query and returns a T for each row, scanned into the fields that columns returns.
//
// Canceling ctx ends the wait for a connection, but does not cancel a running query. Canceling a query would close
// its connection, so a client with short timeouts could exhaust the connection pool.
func Query[T any](ctx context.Context, r *Reader, columns func(*T) []any, text string, args ...any) ([]T, error) {
	queryCtx, cancel := r.dialect.QueryContext()
	defer cancel()
	if err := r.connections.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.connections.Release(1)
	rows, err := r.dialect.Query(queryCtx, text, args...)
	if err != nil {
		return nil, r.dialect.Classify(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			if queryCtx.Err() != nil {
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

// oneColumn is the columns function for a query that selects a single column.
func oneColumn[T any](value *T) []any { return []any{value} }

// queryRow runs a query that returns at most one row. It returns the zero value if there is no row.
func queryRow[T any](
	ctx context.Context, r *Reader, columns func(*T) []any, text string, args ...any,
) (row T, err error) {
	rows, err := Query(ctx, r, columns, text, args...)
	if len(rows) > 0 {
		row = rows[0]
	}
	return row, err
}

// queryOne is like queryRow, for a query that selects a single column.
func queryOne[T any](ctx context.Context, r *Reader, text string, args ...any) (T, error) {
	return queryRow(ctx, r, oneColumn[T], text, args...)
}
