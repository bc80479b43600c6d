package paths_test

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// files maps the path of each file to its content.
type files map[string]string

func (f files) write(t *testing.T) {
	for path, content := range f {
		must.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// readFiles returns the regular files under the working directory, except lock files.
func readFiles(t *testing.T) files {
	found := files{}
	must.NoError(t, fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasSuffix(path, ".lock") {
			found[path] = string(must.Do(os.ReadFile(path))(t))
		}
		return err
	}))
	return found
}

var discard = slog.New(slog.DiscardHandler)

func TestMoveDatabaseMovesSidecarFiles(t *testing.T) {
	for name, prepare := range map[string]func() error{
		"first attempt": func() error { return nil },
		"after a crash": func() error {
			return errors.Join(os.Mkdir("new", 0o700), os.Link("~/a-wal", "new/a-wal"))
		},
		"already moved": func() error { return os.Rename("~", "new") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			files{"~/a": "data", "~/a-wal": "log", "~/a.keys": "keys"}.write(t)
			must.NoError(t, prepare())
			must.NoError(t, paths.MoveDatabase("~/a", "new/a", discard, ".keys"))
			must.Equal(t, "the files", readFiles(t), files{"new/a": "data", "new/a-wal": "log", "new/a.keys": "keys"})
		})
	}
}

func TestUnsafeMoveFailsWithoutChanges(t *testing.T) {
	for _, tt := range []struct {
		before        files
		resolved, why string
	}{
		{files{"~/a": "old", "new/a": "new"}, "new/a", "there are files at both"},
		{files{"~/a": "old", "~/a-wal": "log", "new/a-wal": "another log"}, "new/a", "belongs to another database"},
		{files{"~/a": "old", "new/a-wal": "another log"}, "new/a", "belongs to another database"},
		{
			files{"~/a": "old", "~/a-wal": "log", "~/a-shm": "index", "new/a-shm": "another"},
			"new/a", "belongs to another database",
		},
		{files{"~/a": "old", "new": "not a directory"}, "new/a", "move it manually"},
		{files{"~/a": "old"}, "", "rename it"},
	} {
		t.Run(tt.why, func(t *testing.T) {
			t.Chdir(t.TempDir())
			tt.before.write(t)
			err := paths.MoveDatabase("~/a", tt.resolved, discard)
			if err == nil || !strings.Contains(err.Error(), tt.why) {
				t.Errorf("got %v, want an error that contains %q", err, tt.why)
			}
			must.Equal(t, "the files", readFiles(t), tt.before)
		})
	}
}

func TestSymlinkTargetIsNotMoved(t *testing.T) {
	t.Chdir(t.TempDir())
	files{"real/a": "data", "real/a-wal": "log"}.write(t)
	must.NoError(t, os.Symlink("real/a", "link"))
	must.NoError(t, paths.MoveDatabase("link", "real/a", discard))
	err := paths.MoveDatabase("link", "new/a", discard)
	if err == nil || !strings.Contains(err.Error(), "is a symbolic link") {
		t.Errorf("got %v, want an error about the symbolic link", err)
	}
	must.Equal(t, "the files", readFiles(t), files{"real/a": "data", "real/a-wal": "log"})
}
