//go:build unix

package atomicfile

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestWriteReplacesFileAtomically(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must.NoError(t, Write(file, []byte("old"), 0o600))
	must.NoError(t, os.Symlink(file, link))
	reader := must.Do(os.Open(file))(t)
	defer reader.Close()

	must.NoError(t, Write(link, []byte("new"), 0o666))
	must.Equal(t, "the content of the previously opened file", string(must.Do(io.ReadAll(reader))(t)), "old")
	must.Equal(t, "the link's target", string(must.Do(os.ReadFile(file))(t)), "new")
	must.Equal(t, "the target's permissions", must.Do(os.Stat(file))(t).Mode(), fs.FileMode(0o600))
	must.NoError(t, CheckWritable(file))
	must.Equal(t, "the number of files", len(must.Do(os.ReadDir(dir))(t)), 2)
}

// Root can write to any directory, so this test uses the modification time to see which directory was tried.
func TestCheckWritableTriesDirectoryOfLinkTarget(t *testing.T) {
	dir, longAgo := t.TempDir(), time.Unix(1, 0)
	file, link := filepath.Join(dir, "file"), filepath.Join(t.TempDir(), "link")
	must.NoError(t, Write(file, nil, 0o600))
	must.NoError(t, os.Symlink(file, link))
	must.NoError(t, os.Chtimes(dir, longAgo, longAgo))
	must.NoError(t, CheckWritable(link))
	must.Equal(t, "whether the target's directory was tried", must.Do(os.Stat(dir))(t).ModTime().After(longAgo), true)
}

func TestErrorNamesTargetInsteadOfTempFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "missing", "games.sgf")
	for _, err := range []error{CheckWritable(file), Write(file, nil, 0o666)} {
		if err == nil || !strings.HasPrefix(err.Error(), "create "+file+": no such file") {
			t.Errorf("got %v, want a \"no such file\" error for %s", err, file)
		}
	}
}
