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
// It copies nothing, so it fails instead of taking data to another file system, which may be less durable.

// Locate returns the literal path if the data has yet to be moved from there, and otherwise the resolved one.
// It is for commands that must change nothing.
func Locate(literal, resolved string) (string, error) {
	if misplaced, err := isMisplaced(literal, resolved); !misplaced {
		return resolved, err
	}
	return literal, nil
}

// MoveDirectory moves a directory from its literal path to the resolved one, if it is there.
func MoveDirectory(literal, resolved string, log *slog.Logger) error {
	return move(literal, resolved, log, func() error { return atomicfile.Rename(literal, resolved) })
}

// MoveDatabase is MoveDirectory for a SQLite file, which no server may be using. It takes along SQLite's
// own side files, and those that have any of the other suffixes.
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
		_ = os.Remove(lock.Path()) // It is empty, so it does no harm if it stays.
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
	if resolved == "" { // The text is a pair of quotes, for example.
		return false, fmt.Errorf("a file named %q exists, but that name resolves to an empty path: rename it and use the new name", literal)
	}
	if isOtherFile(resolved, literal) {
		return false, fmt.Errorf("there are files at both %q and %q: move one of them elsewhere", resolved, literal)
	}
	_, err := os.Stat(resolved)
	return err != nil, nil
}

// isOtherFile reports whether there is a file at path that is not the one at original.
func isOtherFile(path, original string) bool {
	found, err := os.Stat(path)
	if err != nil {
		return false
	}
	wanted, err := os.Stat(original)
	return err != nil || !os.SameFile(found, wanted)
}

// move calls transfer if there is data to move, once the directory that is to hold it exists.
func move(from, to string, log *slog.Logger, transfer func() error) error {
	if misplaced, err := isMisplaced(from, to); !misplaced {
		return err
	}
	if target, err := os.Readlink(from); err == nil { // Other programs may know its target by name.
		return fmt.Errorf("cannot move %q to %q: it is a symbolic link to %q; move the link manually", from, to, target)
	}
	err := os.MkdirAll(filepath.Dir(to), 0o700)
	if err == nil {
		err = transfer()
	}
	if errors.Is(err, errInUse) {
		return fmt.Errorf("cannot move %q to %q: %w", from, to, err)
	} else if err != nil {
		return fmt.Errorf("cannot move %q to %q: %w; move it manually, together with any related files (such as -wal and -shm)", from, to, err)
	}
	log.Info("moved data that an earlier release stored under a misread path", "from", from, "to", to)
	return nil
}

// moveTogether moves a file and its side files. SQLite loses commits if it opens a database without its write-ahead
// log, or with that of another. So the side files have both names, as hard links, while the main file is renamed.
// After a crash or an error, it is then beside its own side files, whichever name it has.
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
		_ = os.Remove(from + suffix) // It may not exist, and does no harm if it stays.
	}
	return nil
}
