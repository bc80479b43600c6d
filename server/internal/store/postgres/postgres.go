// Package postgres implements a store in PostgreSQL, in the schema "tictactoe". Any number of servers can share it.
package postgres

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/migrate"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// minVersion is the first release of PostgreSQL with unlogged sequences.
	minVersion = 15
	maxReaders = 8
	// timeout is how long an operation may take before the database is considered unavailable.
	timeout = 3 * time.Second
)

// Store implements store.Store and store.Shared.
type Store struct {
	connector *connector
	reader    *store.Reader
	// writer is the connection for commits. If it is nil or closed, the next commit reconnects.
	writer *pgx.Conn
	// baseCtx is the parent of every query's context. Interrupt cancels it.
	baseCtx   context.Context
	interrupt context.CancelFunc
}

// Open connects to a database and migrates it to the current format.
func Open(ctx context.Context, at Address, log *slog.Logger) (*Store, error) {
	if err := checkDedicatedSessions(ctx, at); err != nil {
		return nil, summarize(err)
	}
	s := &Store{connector: &connector{address: at}}
	s.baseCtx, s.interrupt = context.WithCancel(context.Background())
	readers := s.connector.pool("reader", maxReaders, checkWitnessLock)
	s.reader = store.NewReader(readers, dialect{readers, s.baseCtx}, maxReaders, log)
	err := s.migrate(ctx)
	if err == nil {
		err = s.connectWriter(ctx)
	}
	if err != nil {
		return nil, errors.Join(summarize(err), s.Close())
	}
	return s, nil
}

func (s *Store) migrate(ctx context.Context) error {
	db := s.connector.pool("migration", 2, nil)
	defer db.Close()
	// If several servers start together, this advisory lock makes them wait while the first one migrates.
	lock, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Rollback() }()
	if _, err := lock.ExecContext(ctx, takeMigrationLock); err != nil {
		return err
	}
	if err := prepareSchema(ctx, db); err != nil {
		return err
	}
	if err := migrate.Up(ctx, goose.DialectPostgres, db, migrations, s.reader.Log); err != nil {
		return err
	}
	return installCommitFunction(ctx, db)
}

// prepareSchema checks the database's version and encoding, and creates the schema if it is missing.
func prepareSchema(ctx context.Context, db *sql.DB) error {
	var version int
	var encoding string
	var exists bool
	err := db.QueryRowContext(ctx, `
		SELECT current_setting('server_version_num')::integer / 10000, current_setting('server_encoding'),
			to_regnamespace('tictactoe') IS NOT NULL`).Scan(&version, &encoding, &exists)
	switch {
	case err != nil:
		return err
	case version < minVersion:
		return fmt.Errorf("PostgreSQL %d is not supported; upgrade to version %d or later", version, minVersion)
	case encoding != "UTF8":
		return fmt.Errorf("the encoding %s is not supported; create the database with ENCODING 'UTF8'", encoding)
	case !exists:
		_, err = db.ExecContext(ctx, `CREATE SCHEMA tictactoe`)
	}
	return err
}

// Reader implements store.Store.
func (s *Store) Reader() *store.Reader { return s.reader }

// Interrupt implements store.Store.
func (s *Store) Interrupt() { s.interrupt() }

// Close implements store.Store.
func (s *Store) Close() error {
	s.disconnectWriter()
	s.interrupt()
	return s.reader.Close()
}
