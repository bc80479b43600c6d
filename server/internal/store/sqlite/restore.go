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

// Restore replaces the database at path with a copy of a backup. No server may be using the database. The old
// database, if any, is renamed, and Restore returns its new name. If root runs Restore, the database keeps its owner.
// The backup may be path itself, if the operator has already copied it there manually.
func Restore(ctx context.Context, backup, path string) (kept string, err error) {
	if backup, err = checkDatabaseFile(ctx, backup); err != nil {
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

	if err := chownToOwnerOf(path, lock.Path()); err != nil {
		return "", err
	}

	options := "mode=ro&immutable=1" // These options neither read nor create a write-ahead log.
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
	if err := upgradeFile(ctx, partial); err != nil {
		return "", err
	}
	if err := chownToOwnerOf(path, partial); err != nil {
		return "", err
	}
	return replace(path, partial)
}

// upgradeFile migrates a database file to this release's format. It fails if the file is from a newer release.
func upgradeFile(ctx context.Context, path string) error {
	db, err := connect(path, durableOptions)
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	return errors.Join(upgrade(ctx, db, slog.Default()), db.Close())
}

// replace renames the database at path and its write-ahead log, and moves the file newFile to path. It returns the
// old database's new name. The log is renamed last, so that if replace is interrupted, the server detects the stray
// log and does not start.
func replace(path, newFile string) (kept string, err error) {
	if !exists(path) && !exists(walOf(path)) {
		return "", atomicfile.Rename(newFile, path)
	}
	kept = path + ".replaced"
	for n := 2; exists(kept) || exists(walOf(kept)); n++ {
		kept = fmt.Sprintf("%s.replaced-%d", path, n)
	}
	moves := [][2]string{
		{path, kept},
		{newFile, path},
		{path + "-journal", kept + "-journal"},
		{walOf(path), walOf(kept)},
	}
	for _, move := range moves {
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
