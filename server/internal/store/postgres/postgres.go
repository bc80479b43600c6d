// Package postgres keeps the data of any number of servers in one PostgreSQL
// database, in the schema "tictactoe".
package postgres

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlread"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	maxReaders = 8
	// timeout is how long the database may take before it counts as away.
	timeout = 3 * time.Second
)

// session makes a connection what the queries expect, whatever the database's
// defaults. Every query has an index, and a plan that was cached while a table
// was small must not go on scanning it.
const session = `SET search_path = tictactoe; SET default_transaction_isolation = 'read committed';
	SET enable_seqscan = off; SET jit = off;
	SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

// Store is a store.Store and a store.Shared.
type Store struct {
	sqlread.Reader
	address Address
	writer  *sql.DB // apart from the readers, who could crowd it out
}

// Open connects to a database and brings it up to date.
func Open(ctx context.Context, at Address) (*Store, error) {
	s := &Store{Reader: sqlread.Reader{DB: at.pool("reader", maxReaders), Timeout: timeout}, address: at, writer: at.pool("writer", 1)}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(oneLine(err), s.Close())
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
	_, err := conn.Exec(ctx, session)
	return err
}

func (s *Store) migrate(ctx context.Context) error {
	// Servers that start together wait here, and find the work done.
	turn, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }() // which ends the turn
	if _, err := turn.ExecContext(ctx, `SELECT pg_advisory_xact_lock(1414812783, 0)`); err != nil {
		return err
	}
	var encoding string
	var exists bool
	err = s.DB.QueryRowContext(ctx, `SELECT current_setting('server_encoding'), to_regnamespace('tictactoe') IS NOT NULL`).Scan(&encoding, &exists)
	if err == nil && encoding != "UTF8" {
		err = errors.New("its encoding is " + encoding + ", and names need UTF8")
	} else if err == nil && !exists {
		_, err = s.DB.ExecContext(ctx, `CREATE SCHEMA tictactoe`)
	}
	if err != nil {
		return err
	}
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectPostgres, s.DB, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	return store.Migrate(ctx, provider)
}

// oneLine keeps the last of the lines in which pgx tells of each attempt to connect.
func oneLine(err error) error {
	if i := strings.LastIndexByte(err.Error(), '\n'); i >= 0 {
		return errors.New(strings.TrimSpace(err.Error()[i:]))
	}
	return err
}

// Close implements store.Store.
func (s *Store) Close() error { return errors.Join(s.writer.Close(), s.DB.Close()) }
