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

// These are PostgreSQL's codes for errors.
const (
	uniqueViolation     = "23505"
	readOnlyTransaction = "25006"
	dataCorrupted       = "XX001"
	indexCorrupted      = "XX002"
	laterFormat         = "TT001" // commit.sql raises this.
)

// dialect implements store.Dialect.
type dialect struct {
	db   *sql.DB
	life context.Context
}

func (d dialect) Bound() (context.Context, context.CancelFunc) {
	return context.WithTimeout(d.life, timeout)
}

// Query leaves preparing to pgx. If database/sql did it, closing a connection would
// wait for the database to forget each statement.
func (d dialect) Query(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	return d.db.QueryContext(ctx, text, args...)
}

func (dialect) Classify(err error) error { return classify(err) }

func classify(err error) error {
	kind := store.ErrUnavailable
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch e.Code {
		// A write checks its conditions first, so only damage can make it break a constraint.
		case dataCorrupted, indexCorrupted, uniqueViolation:
			kind = store.ErrDamaged
		case laterFormat:
			kind = store.ErrNewer
		}
	}
	return fmt.Errorf("%w: %w", kind, summarize(err))
}

func (dialect) OneOf(list any) (condition string, arg any) { return `= ANY($1)`, list }

func (dialect) Contains(text, part string) string { return `strpos(` + text + `, ` + part + `) > 0` }

func (dialect) JSONElements(array string) string { return `jsonb_array_elements(` + array + `)` }

// summarize puts on one line the errors that pgx joins, one for each attempt to connect.
func summarize(err error) error {
	failed, ok := errors.AsType[*pgconn.ConnectError](err)
	if !ok {
		return err
	}
	attempts := slices.Compact(strings.Split(failed.Unwrap().Error(), "\n"))
	return errors.New(strings.Join(attempts, "; "))
}
