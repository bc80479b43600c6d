package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of the database at path, on which a server may
// be running, to a new file. The file appears whole or not at all.
func Backup(ctx context.Context, path, to string) error {
	if empty, err := identify(ctx, path); err != nil {
		return err
	} else if empty {
		return errNotOurs
	}
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(err, &fs.PathError{Op: "create", Path: to, Err: fs.ErrExist})
	}
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial") // Only its owner can read it.
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	db, err := connect(path, "mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	name, err := filepath.Abs(partial.Name()) // An absolute path cannot pass for a URI.
	if err == nil {
		_, err = db.ExecContext(ctx, `VACUUM INTO ?`, name)
	}
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(name, to)
}
