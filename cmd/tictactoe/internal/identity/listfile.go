package identity

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A listFile is the path of a file in the user's configuration that has one item on each line.
type listFile string

// configDir returns one of the directories in which the user's lists are saved. If an earlier release created the
// directory under the unresolved text of XDG_CONFIG_HOME, configDir moves it first.
func (u *User) configDir(name string) (string, error) {
	root, err := userConfigDir()
	if err != nil {
		return "", fmt.Errorf("cannot find a directory for your player key: %w", err)
	}
	dir := filepath.Join(root, "tictactoe", name)
	literal := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), root), "tictactoe", name)
	return dir, paths.MoveDirectory(literal, dir, u.Streams.Logger())
}

func userConfigDir() (string, error) {
	if dir := paths.FromXDG("XDG_CONFIG_HOME"); dir != "" {
		return dir, nil
	} else if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	// os.UserConfigDir is not used here, because it would reject a relative XDG_CONFIG_HOME instead of ignoring it.
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".config"), err
}

// fileFor returns the file in dir for a subject. The subject can be any text, because the file is named after its
// hash.
func fileFor(dir, subject string) listFile {
	sum := sha256.Sum256([]byte(subject))
	return listFile(filepath.Join(dir, hex.EncodeToString(sum[:16])))
}

func (f listFile) read() (items []string, err error) {
	data, err := os.ReadFile(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return strings.FieldsFunc(string(data), func(c rune) bool { return c < ' ' }), nil
}

// edit changes the list atomically and durably. Only its owner can read the file.
func (f listFile) edit(change func(items []string) []string) (err error) {
	dir := filepath.Dir(string(f))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock")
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
