package remote

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A listFile is a file of this account's that holds a list, an item on each line.
type listFile string

// configFolder returns one of the folders in which this account's lists are kept.
func configFolder(name string) (string, error) {
	dir, err := userConfigDir()
	if err != nil {
		return "", fmt.Errorf("cannot find a folder for your player's key: %w", err)
	}
	folder := filepath.Join(dir, "tictactoe", name)
	literal := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), dir), "tictactoe", name)
	return folder, paths.MoveDirectory(literal, folder, slog.Default())
}

func userConfigDir() (string, error) {
	if dir := paths.FromXDG("XDG_CONFIG_HOME"); dir != "" {
		return dir, nil
	} else if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir() // Here UserConfigDir would refuse a relative variable, rather than ignore it.
	return filepath.Join(home, ".config"), err
}

// fileFor returns the list in a folder that is about a subject, which may be any text.
func fileFor(folder, subject string) listFile {
	sum := sha256.Sum256([]byte(subject))
	return listFile(filepath.Join(folder, hex.EncodeToString(sum[:16])))
}

func (f listFile) read() (items []string, err error) {
	data, err := os.ReadFile(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return strings.FieldsFunc(string(data), func(c rune) bool { return c < ' ' }), nil
}

// edit changes the list, durably and whole, where only this account can read it.
func (f listFile) edit(change func(items []string) []string) (err error) {
	folder := filepath.Dir(string(f))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	lock := flock.New(folder + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	before, err := f.read()
	after := change(slices.Clone(before))
	if err != nil || slices.Equal(before, after) {
		return err
	}
	return atomicfile.Write(string(f), []byte(strings.Join(after, "\n")+"\n"), 0o600)
}

// add puts an item at the end of the list, unless it is there already.
func (f listFile) add(item string) error {
	return f.edit(func(items []string) []string {
		if slices.Contains(items, item) {
			return items
		}
		return append(items, item)
	})
}
