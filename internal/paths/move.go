package paths

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// Format 1 took paths literally, so users may have data under a directory named "~", a name that ends in a
// carriage return, or a relative XDG variable. This file moves such data to the resolved path, once.
// It only renames, so it fails instead of taking data to another file system, which may be less durable.

// MoveDirectory moves a directory from its literal path to the resolved one, if it is there.
func MoveDirectory(literal, resolved string, log *slog.Logger) error {
	from, err := findMisplaced(literal, resolved)
	if from == "" {
		return err
	}
	return move(from, resolved, nil, log)
}

// MoveDatabase is MoveDirectory for a SQLite file, which no server may be using. It takes along SQLite's
// own side files, and those that have any of the other suffixes.
func MoveDatabase(literal, resolved string, log *slog.Logger, otherSuffixes ...string) error {
	from, err := findMisplaced(literal, resolved)
	if from == "" {
		return err
	}
	lock := flock.New(from + ".lock")
	defer lock.Close()
	if locked, err := lock.TryLock(); err != nil {
		return cannotMove(from, resolved, err)
	} else if !locked {
		return fmt.Errorf("cannot move %q to %q: stop the server that is using it", from, resolved)
	}
	if err := move(from, resolved, append([]string{"-wal", "-shm", "-journal"}, otherSuffixes...), log); err != nil {
		return err
	}
	_ = os.Remove(lock.Path()) // It is empty, so it does no harm if it stays.
	return nil
}

// findMisplaced returns the path to move from, with no symbolic links, or "" if there is nothing to move.
func findMisplaced(literal, resolved string) (string, error) {
	if literal == resolved {
		return "", nil
	}
	old, err := os.Stat(literal)
	if err != nil {
		return "", nil
	}
	if resolved == "" { // The text is a pair of quotes, for example.
		return "", fmt.Errorf("there is a file named %q: rename it, and give its new name", literal)
	}
	if current, err := os.Stat(resolved); err != nil {
		return filepath.EvalSymlinks(literal)
	} else if !os.SameFile(old, current) {
		return "", fmt.Errorf("there are files at both %q and %q: move one of them away", resolved, literal)
	}
	return "", nil
}

// move renames the file itself last, so that the next call finishes a move that a crash has interrupted.
func move(from, to string, suffixes []string, log *slog.Logger) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return cannotMove(from, to, err)
	}
	for _, suffix := range append(suffixes, "") {
		if _, err := os.Lstat(from + suffix); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if _, err := os.Lstat(to + suffix); err == nil {
			return cannotMove(from, to, fmt.Errorf("%q is in the way", to+suffix))
		}
		if err := atomicfile.Rename(from+suffix, to+suffix); err != nil {
			return cannotMove(from, to, err)
		}
	}
	log.Info("moved data that an earlier release stored under a misread path", "from", from, "to", to)
	return nil
}

func cannotMove(from, to string, cause error) error {
	return fmt.Errorf("cannot move %q to %q: %w; move it yourself, or use an absolute path to it", from, to, cause)
}
