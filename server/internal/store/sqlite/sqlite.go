// Package sqlite implements a store in a SQLite file, for a single server.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"

	"github.com/gofrs/flock"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxReaders limits the number of read connections, because each has its own page cache.
const maxReaders = 4

// Store implements store.Store.
type Store struct {
	reader *store.Reader
	writer writer
	lock   *flock.Flock
}

// Open opens the database at path, creating the file and its directory if necessary. It fails if another server has
// the file open, because neither server's watchers would be notified of the other server's writes.
func Open(ctx context.Context, path string, log *slog.Logger) (*Store, error) {
	path, err := createIfMissing(path)
	if err != nil {
		return nil, err
	}
	empty, err := identify(ctx, path)
	if err != nil {
		return nil, err
	}
	// wal_autocheckpoint is above SQLite's default of 1,000 pages. Games in progress rewrite the same pages, so less
	// frequent checkpoints copy fewer pages in total.
	db, err := connect(path, durableOptions+"&_pragma=journal_size_limit(67108864)&_pragma=wal_autocheckpoint(8000)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{reader: store.NewReader(db, &dialect{db: db}, maxReaders, log), lock: lockOf(path)}
	if err := s.start(ctx, path, empty); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	db.SetMaxOpenConns(1 + maxReaders)
	db.SetMaxIdleConns(maxReaders)
	return s, nil
}

// start takes the file lock, migrates the database and initializes the writer.
func (s *Store) start(ctx context.Context, path string, empty bool) error {
	if err := acquire(s.lock); err != nil {
		return err
	}
	if err := checkWAL(ctx, path); err != nil {
		return err
	}
	db := s.reader.DB
	// Set the application ID before enabling WAL mode, so that identify finds it in the database file itself.
	if empty {
		if _, err := db.ExecContext(ctx, `PRAGMA application_id = `+applicationID); err != nil {
			return err
		}
	}
	if err := upgrade(ctx, db, s.reader.Log); err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	s.writer = writer{
		tx:    transactor{conn: conn, prepared: map[string]*sql.Stmt{}},
		heads: map[match.ID]head{},
		disk:  disk{path: path, free: freeSpace},
	}
	s.writer.heartbeat.runID, err = beginRun(ctx, conn)
	return err
}

// Reader implements store.Store.
func (s *Store) Reader() *store.Reader { return s.reader }

// Tables returns the names of the tables that hold the server's data.
func (s *Store) Tables(ctx context.Context) ([]string, error) {
	return store.Query(ctx, s.reader, func(name *string) []any { return []any{name} }, `
		SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version'`)
}

// Interrupt implements store.Store. It does nothing, because a wait for the disk cannot be interrupted.
func (s *Store) Interrupt() {}

// Close implements store.Store.
func (s *Store) Close() error {
	return errors.Join(s.writer.tx.close(), s.reader.Close(), s.lock.Unlock())
}
