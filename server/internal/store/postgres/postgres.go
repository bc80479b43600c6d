// Package postgres keeps the data of any number of servers in one PostgreSQL
// database, in the schema "tictactoe".
package postgres

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	maxReaders = 8
	// timeout is how long the database may take before it counts as away.
	timeout = 3 * time.Second
)

// settings make a connection what the queries expect, whatever the database's
// defaults. Every query has an index, and a plan that was cached while a table
// was small must not go on scanning it.
const settings = `SET search_path = tictactoe; SET default_transaction_isolation = 'read committed';
	SET enable_seqscan = off; SET jit = off;
	SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

// Store is a store.Store and a store.Shared.
type Store struct {
	address Address
	reader  store.Reader
	// writer has a pool of its own, so that readers cannot crowd it out.
	writer *sql.DB
}

// Open connects to a database and brings it up to date.
func Open(ctx context.Context, at Address) (*Store, error) {
	s := &Store{
		address: at,
		reader:  store.Reader{DB: at.pool("reader", maxReaders), Timeout: timeout, Classify: classify},
		writer:  at.pool("writer", 1),
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(lastAttempt(err), s.Close())
	}
	return s, nil
}

func (a Address) pool(job string, size int) *sql.DB {
	db := stdlib.OpenDB(*a.as(job), stdlib.OptionAfterConnect(setUp))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func setUp(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, settings)
	return err
}

func (s *Store) migrate(ctx context.Context) error {
	// Servers that start together wait for this lock, and find the work done.
	lock, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Rollback() }()
	if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock(1414812783, 0)`); err != nil {
		return err
	}
	db := s.reader.DB
	var encoding string
	var exists bool
	err = db.QueryRowContext(ctx, `SELECT current_setting('server_encoding'), to_regnamespace('tictactoe') IS NOT NULL`).Scan(&encoding, &exists)
	if err == nil && encoding != "UTF8" {
		err = errors.New("its encoding is " + encoding + ", and names need UTF8")
	} else if err == nil && !exists {
		_, err = db.ExecContext(ctx, `CREATE SCHEMA tictactoe`)
	}
	if err != nil {
		return err
	}
	if err := store.Migrate(ctx, goose.DialectPostgres, db, migrations); err != nil {
		return err
	}
	return s.installCommit(ctx)
}

// Reader implements store.Store.
func (s *Store) Reader() *store.Reader { return &s.reader }

// Close implements store.Store.
func (s *Store) Close() error { return errors.Join(s.writer.Close(), s.reader.DB.Close()) }

func classify(err error) error {
	kind := store.ErrUnavailable
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch e.Code {
		case "XX001", "XX002": // A table or an index is corrupt.
			kind = store.ErrDamaged
		case "TT001": // commit.sql raises this.
			kind = store.ErrNewer
		}
	}
	return fmt.Errorf("%w: %w", kind, err)
}

// lastAttempt keeps the last of the errors that pgx joins, one for each attempt to connect.
func lastAttempt(err error) error {
	if joined, ok := errors.AsType[joinedError](err); ok {
		attempts := joined.Unwrap()
		return attempts[len(attempts)-1]
	}
	return err
}

type joinedError interface {
	error
	Unwrap() []error
}
