package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	codes "modernc.org/sqlite/lib"
)

// applicationID marks a file as ours. It is "TTTo" in ASCII.
const applicationID = "1414812783"

// durably is the options for a connection that writes. On macOS only fullfsync
// gets past the drive's own cache.
const durably = "_pragma=synchronous(FULL)&_pragma=fullfsync(ON)"

// despiteDamage is the option that lets a connection read the header of a damaged file.
const despiteDamage = "_pragma=writable_schema(ON)"

var errNotOurs = errors.New("it is not a tictactoe database")

// connect opens a pool on a file, whatever characters its name holds.
func connect(path, options string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(3000)&" + options,
	}
	return sql.Open("sqlite", uri.String())
}

// lockOf returns the lock that a server holds on a database.
func lockOf(path string) *flock.Flock { return flock.New(path + ".lock") }

func acquire(lock *flock.Flock) error {
	locked, err := lock.TryLock()
	if err == nil && !locked {
		return errors.New("another server is using it; stop that server first")
	}
	return err
}

// sizeOf returns the size of a file, or zero if there is none.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// createIfMissing makes sure that a file exists, and returns its path with no
// symbolic links. SQLite gives its side files the permissions set here.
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

// identify makes sure that a file is ours or empty, and touches nothing.
func identify(ctx context.Context, path string) (empty bool, err error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return false, err
	case info.IsDir():
		return false, errors.New("it is a directory, not a file")
	case info.Size() == 0:
		return true, nil
	}
	// A checkpoint cut short leaves a file that looks damaged until its log is read.
	db, err := connect(path, "mode=ro&immutable=1&"+despiteDamage)
	if err != nil {
		return false, err
	}
	defer db.Close()
	var id string
	switch err := db.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&id); {
	case err != nil && resultCode(err) != codes.SQLITE_NOTADB:
		return false, err
	case id != applicationID:
		return false, errNotOurs
	}
	return false, nil
}
