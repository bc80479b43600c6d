// Package sqlite keeps a server's data in one file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlread"
)

//go:embed migrations/*.sql
var migrations embed.FS

// maxReaders bounds the reading connections, each of which has a page cache.
const maxReaders = 4

// Store is a store.Store in a SQLite file.
type Store struct {
	sqlread.Reader
	*writer
	lock *flock.Flock
}

// Open opens the file at path, creating it and its folder if need be. It
// refuses a file that another server has open, since that one's watchers would
// never hear of this one's writes.
func Open(ctx context.Context, path string) (_ *Store, err error) {
	if path, err = createIfMissing(path); err != nil {
		return nil, err
	}
	fresh, err := identify(ctx, path)
	if err != nil {
		return nil, err
	}
	s := &Store{lock: flock.New(path + ".lock")}
	if locked, err := s.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errors.New("another server is using it")
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()

	// Rarer checkpoints write a page that many commits have changed just once.
	if s.DB, err = connect(path, "_pragma=synchronous(FULL)&_pragma=wal_autocheckpoint(8000)&_pragma=journal_size_limit(67108864)"); err != nil {
		return nil, err
	}
	s.DB.SetMaxOpenConns(1 + maxReaders)
	s.DB.SetMaxIdleConns(maxReaders)
	if err := prepare(ctx, s.DB, fresh); err != nil {
		return nil, err
	}
	conn, err := s.DB.Conn(ctx)
	if err != nil {
		return nil, err
	}
	s.writer = &writer{&session{conn: conn, prepared: map[string]statement{}}, map[match.ID]head{}}
	return s, nil
}

// createIfMissing makes sure that a file exists, and returns its one true path.
// SQLite gives its side files the permissions set here.
func createIfMissing(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = f.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func prepare(ctx context.Context, db *sql.DB, fresh bool) error {
	if fresh { // Before WAL mode, so that identify finds the mark in the file itself.
		if _, err := db.ExecContext(ctx, `PRAGMA application_id = `+applicationID); err != nil {
			return err
		}
	}
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if err := store.Migrate(ctx, provider); err != nil {
		return err
	}
	// Whoever was seeking an opponent left when the last server stopped.
	_, err = db.ExecContext(ctx, `PRAGMA journal_mode = WAL; DELETE FROM seekers`)
	return err
}

// Close implements store.Store.
func (s *Store) Close() (err error) {
	if s.writer != nil {
		err = s.close()
	}
	if s.DB != nil {
		err = errors.Join(err, s.DB.Close())
	}
	return errors.Join(err, s.lock.Unlock())
}
