package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// Backup writes a consistent copy of the database at path, on which a server may
// be running, to a new file. The file appears whole or not at all.
func Backup(ctx context.Context, path, to string) error {
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(err, &fs.PathError{Op: "create", Path: to, Err: fs.ErrExist})
	}
	path, err := checkOurs(ctx, path)
	if err != nil {
		return err
	}
	partial, err := copyBeside(ctx, path, "mode=ro", to)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	return atomicfile.Rename(partial, to)
}

// checkOurs makes sure that a file is a database of ours, and returns its path with
// no symbolic links.
func checkOurs(ctx context.Context, path string) (string, error) {
	if empty, err := identify(ctx, path); err != nil {
		return "", err
	} else if empty {
		return "", errNotOurs
	}
	return filepath.EvalSymlinks(path)
}

// copyBeside copies a database, opened with some options, to a new file beside
// another. It reads every row, so it fails on damage.
func copyBeside(ctx context.Context, path, options, beside string) (name string, err error) {
	beside, err = filepath.Abs(beside) // An absolute path cannot pass for a URI.
	if err != nil {
		return "", err
	}
	db, err := connect(path, options)
	if err != nil {
		return "", err
	}
	defer db.Close()
	partial, err := os.CreateTemp(filepath.Dir(beside), filepath.Base(beside)+".partial") // Only its owner can read it.
	if err != nil {
		return "", err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return "", errors.Join(err, os.Remove(partial.Name()))
	}
	return partial.Name(), nil
}
