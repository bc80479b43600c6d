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

// applicationID marks a file as a tictactoe database. It is "TTTo" in ASCII.
const applicationID = "1414812783"

// durableOptions holds the options for a connection that writes. On macOS, only fullfsync flushes the drive's
// own cache.
const durableOptions = "_pragma=synchronous(FULL)&_pragma=fullfsync(ON)"

// ignoreCorruptionOption lets a connection read the header of a corrupt file.
const ignoreCorruptionOption = "_pragma=writable_schema(ON)"

var errForeignFile = errors.New("it is not a tictactoe database")

// connect opens a connection pool for a file. The path may contain any characters.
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

// lockOf returns the file lock that a server holds while it uses the database at path.
func lockOf(path string) *flock.Flock { return flock.New(path + ".lock") }

// isLocked reports whether a server might be using the database at path. It does not create the lock file.
func isLocked(path string) bool {
	lock := flock.New(lockOf(path).Path(), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	acquired, err := lock.TryRLock()
	return !acquired && !errors.Is(err, fs.ErrNotExist)
}

func acquire(lock *flock.Flock) error {
	locked, err := lock.TryLock()
	if err == nil && !locked {
		return errors.New("another server is using it; stop that server first")
	}
	return err
}

// sizeOf returns the size of a file, or zero if the file does not exist.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// createIfMissing creates a file if it does not exist, and returns its path with symbolic links resolved. Only its
// owner can read a new file, and SQLite gives the -wal and -shm files the same permissions.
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

// identify checks that a file is either a tictactoe database or empty. It does not modify any file.
func identify(ctx context.Context, path string) (empty bool, err error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return false, err
	case info.IsDir():
		return false, errors.New("it is a directory, not a file")
	case info.Size() == 0:
		return true, nil
	}
	// Ignore corruption. These options do not read the write-ahead log, and after an interrupted checkpoint the file
	// looks corrupt without that log.
	db, err := connect(path, "mode=ro&immutable=1&"+ignoreCorruptionOption)
	if err != nil {
		return false, err
	}
	defer db.Close()
	var id string
	switch err := db.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&id); {
	case err != nil && resultCode(err) != codes.SQLITE_NOTADB:
		return false, err
	case id != applicationID:
		return false, errForeignFile
	}
	return false, nil
}
