package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// Restore puts a copy of a backup in place of the database at path, on which no
// server may be running. What was there is kept, under the name that it returns.
// If root restores it, the database keeps its owner.
// The backup may be path itself, if it has already been copied there by hand.
func Restore(ctx context.Context, backup, path string) (kept string, err error) {
	if backup, err = checkOurs(ctx, backup); err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a directory, not a file", path)
	}
	lock := lockOf(path)
	if err := acquire(lock); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	if err := giveToOwnerOf(path, lock.Path()); err != nil {
		return "", err
	}

	options := "mode=ro&immutable=1" // This reads no log, and makes none.
	if err := checkWAL(ctx, backup); err == nil && sizeOf(walOf(backup)) > 0 {
		options = "mode=ro"
	} else if err != nil && !errors.Is(err, errStrayWAL) {
		return "", err
	}
	partial, err := copyBeside(ctx, backup, options, path)
	if err != nil {
		return "", err
	}
	defer os.Remove(partial)
	if err := update(ctx, partial); err != nil {
		return "", err
	}
	if err := giveToOwnerOf(path, partial); err != nil {
		return "", err
	}
	return replace(path, partial)
}

// update brings a file to this release's format, or finds that it is too new.
func update(ctx context.Context, path string) error {
	db, err := connect(path, durably)
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	return errors.Join(upgrade(ctx, db, slog.Default()), db.Close())
}

// replace moves a database and its log aside, and another file into its place.
// The log goes last, so that if this is cut short a server refuses to start.
func replace(path, with string) (kept string, err error) {
	if !exists(path) && !exists(walOf(path)) {
		return "", atomicfile.Rename(with, path)
	}
	kept = path + ".replaced"
	for n := 2; exists(kept) || exists(walOf(kept)); n++ {
		kept = fmt.Sprintf("%s.replaced-%d", path, n)
	}
	for _, move := range [][2]string{{path, kept}, {with, path}, {path + "-journal", kept + "-journal"}, {walOf(path), walOf(kept)}} {
		if err := atomicfile.Rename(move[0], move[1]); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
