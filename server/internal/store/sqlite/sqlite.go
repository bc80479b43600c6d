// Package sqlite keeps a server's data in one file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

// maxReaders bounds the reading connections, each of which has a page cache.
const maxReaders = 4

// Store is a store.Store in a SQLite file.
type Store struct {
	reader store.Reader
	writer writer
	lock   *flock.Flock
}

// Open opens the file at path, creating it and its folder if need be. It
// refuses a file that another server has open, since that one's watchers would
// never hear of this one's writes.
func Open(ctx context.Context, path string) (*Store, error) {
	path, err := createIfMissing(path)
	if err != nil {
		return nil, err
	}
	empty, err := identify(ctx, path)
	if err != nil {
		return nil, err
	}
	db, err := connect(path, "_pragma=synchronous(FULL)&_pragma=journal_size_limit(67108864)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1 + maxReaders)
	db.SetMaxIdleConns(maxReaders)
	s := &Store{reader: store.Reader{DB: db, Classify: classify}, lock: flock.New(path + ".lock")}
	if err := s.start(ctx, empty); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// start takes the lock, brings the file up to date and readies the writer.
func (s *Store) start(ctx context.Context, empty bool) error {
	if locked, err := s.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return errors.New("another server is using it")
	}
	db := s.reader.DB
	// The mark is set before WAL mode, so that identify finds it in the file itself.
	if empty {
		if _, err := db.ExecContext(ctx, `PRAGMA application_id = `+applicationID); err != nil {
			return err
		}
	}
	if err := store.Migrate(ctx, goose.DialectSQLite3, db, migrations); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	s.writer = writer{tx: transactor{conn: conn, prepared: map[string]*sql.Stmt{}}, heads: map[match.ID]head{}}
	return err
}

// Reader implements store.Store.
func (s *Store) Reader() *store.Reader { return &s.reader }

// Tables returns the names of the tables that hold the server's data.
func (s *Store) Tables(ctx context.Context) ([]string, error) {
	return store.Query(ctx, &s.reader, func(name *string) []any { return []any{name} },
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version'`)
}

// Close implements store.Store.
func (s *Store) Close() error {
	return errors.Join(s.writer.tx.close(), s.reader.DB.Close(), s.lock.Unlock())
}

// resultCode returns SQLite's primary code for an error, or zero if it is not SQLite's.
func resultCode(err error) int {
	if e, ok := errors.AsType[*driver.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

func classify(err error) error {
	if code := resultCode(err); code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB {
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
}
