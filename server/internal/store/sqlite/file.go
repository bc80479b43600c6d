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

	codes "modernc.org/sqlite/lib"
)

// applicationID marks a file as ours. It is "TTTo" in ASCII.
const applicationID = "1414812783"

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
		return false, errors.New("it is a folder, not a file")
	case info.Size() == 0:
		return true, nil
	}
	// A checkpoint cut short leaves a file that looks damaged until its log is
	// read, and writable_schema lets us see its header all the same.
	db, err := connect(path, "mode=ro&immutable=1&_pragma=writable_schema(ON)")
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
