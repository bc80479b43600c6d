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

// A literal path is a path exactly as the user gave it, and a resolved path is the one that the user intended (see
// Resolve and FromXDG). Releases with storage format 1 used literal paths. Users might therefore have data under a
// directory named "~", under a name that ends in a carriage return, or under a relative path from an XDG variable.
// The functions in this file move such data from the literal path to the resolved path, once. They never copy, so
// they fail instead of moving data to another file system, which might be less durable.

// Locate returns literal if the data is still there and has to be moved, and resolved otherwise.
// It moves nothing, so read-only commands can use it.
func Locate(literal, resolved string) (string, error) {
	if misplaced, err := isMisplaced(literal, resolved); !misplaced {
		return resolved, err
	}
	return literal, nil
}

// MoveDirectory moves a directory from its literal path to its resolved path. It does nothing if the literal
// path does not exist.
func MoveDirectory(literal, resolved string, log *slog.Logger) error {
	return move(literal, resolved, log, func() error { return atomicfile.Rename(literal, resolved) })
}

// MoveDatabase is like MoveDirectory, but for a SQLite database. It fails if a server is using the database.
// It also moves the sidecar files: SQLite's own, and those whose names add one of otherSuffixes to the path.
func MoveDatabase(literal, resolved string, log *slog.Logger, otherSuffixes ...string) error {
	return move(literal, resolved, log, func() error {
		lock := flock.New(literal + ".lock")
		defer lock.Close()
		if locked, err := lock.TryLock(); err != nil {
			return err
		} else if !locked {
			return errInUse
		}
		suffixes := append([]string{"-wal", "-shm", "-journal"}, otherSuffixes...)
		if err := moveTogether(literal, resolved, suffixes); err != nil {
			return err
		}
		_ = os.Remove(lock.Path()) // The lock file is empty, so it is harmless if it cannot be removed.
		return nil
	})
}

var errInUse = errors.New("stop the server that is using it")

func isMisplaced(literal, resolved string) (bool, error) {
	if literal == resolved {
		return false, nil
	}
	if _, err := os.Stat(literal); err != nil {
		return false, nil
	}
	if resolved == "" { // For example, the literal path is a pair of quotes.
		return false, fmt.Errorf(
			"a file named %q exists, but that name resolves to an empty path: rename it and use the new name", literal)
	}
	if isOtherFile(resolved, literal) {
		return false, fmt.Errorf("there are files at both %q and %q: move one of them elsewhere", resolved, literal)
	}
	_, err := os.Stat(resolved)
	return err != nil, nil
}

// isOtherFile reports whether a file exists at path and is not the same file as original.
func isOtherFile(path, original string) bool {
	found, err := os.Stat(path)
	if err != nil {
		return false
	}
	wanted, err := os.Stat(original)
	return err != nil || !os.SameFile(found, wanted)
}

// move creates the destination's parent directory and calls transfer, if there is data to move.
func move(from, to string, log *slog.Logger, transfer func() error) error {
	if misplaced, err := isMisplaced(from, to); !misplaced {
		return err
	}
	// Do not move the target of a symbolic link, because other programs might use its path.
	if target, err := os.Readlink(from); err == nil {
		return fmt.Errorf("cannot move %q to %q: it is a symbolic link to %q; move the link manually", from, to, target)
	}
	err := os.MkdirAll(filepath.Dir(to), 0o700)
	if err == nil {
		err = transfer()
	}
	if errors.Is(err, errInUse) {
		return fmt.Errorf("cannot move %q to %q: %w", from, to, err)
	} else if err != nil {
		const advice = "move it manually, together with any related files (such as -wal and -shm)"
		return fmt.Errorf("cannot move %q to %q: %w; %s", from, to, err, advice)
	}
	log.Info("moved data that an earlier release stored under the wrong path", "from", from, "to", to)
	return nil
}

// moveTogether moves a database file and its sidecar files. SQLite loses commits if it opens a database without
// its write-ahead log, or with the log of another database. The sidecar files are therefore hard-linked under
// both names while the main file is renamed. After a crash or an error, the main file has its own sidecar files
// next to it, whichever name it has.
func moveTogether(from, to string, suffixes []string) error {
	for _, suffix := range suffixes {
		if isOtherFile(to+suffix, from+suffix) {
			return fmt.Errorf("%q already exists and belongs to another database", to+suffix)
		}
	}
	for _, suffix := range suffixes {
		err := atomicfile.Link(from+suffix, to+suffix)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	if err := atomicfile.Rename(from, to); err != nil {
		return err
	}
	for _, suffix := range suffixes {
		_ = os.Remove(from + suffix) // The file might not exist, and is harmless if it cannot be removed.
	}
	return nil
}
