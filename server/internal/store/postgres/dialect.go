package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// These are PostgreSQL error codes (SQLSTATE).
const (
	uniqueViolation     = "23505"
	readOnlyTransaction = "25006"
	dataCorrupted       = "XX001"
	indexCorrupted      = "XX002"
	newerFormat         = "TT001" // commit.sql raises this.
)

// dialect implements store.Dialect.
type dialect struct {
	db      *sql.DB
	baseCtx context.Context
}

func (d dialect) QueryContext() (context.Context, context.CancelFunc) {
	return context.WithTimeout(d.baseCtx, timeout)
}

// Query lets pgx prepare and cache statements. If database/sql prepared them, closing a connection would wait for
// the database to deallocate each one.
func (d dialect) Query(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	return d.db.QueryContext(ctx, text, args...)
}

func (dialect) Classify(err error) error { return classify(err) }

func classify(err error) error {
	kind := store.ErrUnavailable
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch e.Code {
		// A write checks its conditions first, so only corruption can make it violate a constraint.
		case dataCorrupted, indexCorrupted, uniqueViolation:
			kind = store.ErrDamaged
		case newerFormat:
			kind = store.ErrNewer
		}
	}
	return fmt.Errorf("%w: %w", kind, summarize(err))
}

func (dialect) OneOf(list any) (condition string, arg any) { return `= ANY($1)`, list }

func (dialect) Contains(text, part string) string { return `strpos(` + text + `, ` + part + `) > 0` }

func (dialect) JSONElements(array string) string { return `jsonb_array_elements(` + array + `)` }

// summarize formats a connection error on one line. pgx reports each failed attempt to connect on its own line.
func summarize(err error) error {
	failed, ok := errors.AsType[*pgconn.ConnectError](err)
	if !ok {
		return err
	}
	attempts := slices.Compact(strings.Split(failed.Unwrap().Error(), "\n"))
	return errors.New(strings.Join(attempts, "; "))
}
