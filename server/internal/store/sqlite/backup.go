package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// Backup writes a consistent copy of the database at path to the new file named by to. A server may be using the
// database at the same time. The new file is created atomically.
func Backup(ctx context.Context, path, to string) error {
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(err, &fs.PathError{Op: "create", Path: to, Err: fs.ErrExist})
	}
	path, err := checkDatabaseFile(ctx, path)
	if err != nil {
		return err
	}
	// A running server has already checked the log, and it might be this process, which checkWAL does not allow.
	if !isLocked(path) {
		if err := checkWAL(ctx, path); err != nil {
			return err
		}
	}
	partial, err := copyBeside(ctx, path, "mode=ro", to)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	return atomicfile.Rename(partial, to)
}

// checkDatabaseFile checks that path is a tictactoe database, and returns the path with symbolic links resolved.
func checkDatabaseFile(ctx context.Context, path string) (string, error) {
	if empty, err := identify(ctx, path); err != nil {
		return "", err
	} else if empty {
		return "", errForeignFile
	}
	return filepath.EvalSymlinks(path)
}

// copyBeside opens the database at path with the given options, and copies it to a temporary file in the same
// directory as beside. It reads every row, so it fails if the database is corrupt.
func copyBeside(ctx context.Context, path, options, beside string) (name string, err error) {
	beside, err = filepath.Abs(beside) // SQLite cannot mistake an absolute path for a URI.
	if err != nil {
		return "", err
	}
	db, err := connect(path, options)
	if err != nil {
		return "", err
	}
	defer db.Close()
	// CreateTemp makes the file readable only by its owner.
	partial, err := os.CreateTemp(filepath.Dir(beside), filepath.Base(beside)+".partial")
	if err != nil {
		return "", err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return "", errors.Join(err, os.Remove(partial.Name()))
	}
	return partial.Name(), nil
}
