package python

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func unzip(t *testing.T, archive []byte) *zip.Reader {
	return must.Do(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))(t)
}

func TestArchiveHoldsExactlyThePackage(t *testing.T) {
	want := []string{"tictactoe/pyproject.toml"}
	must.NoError(t, fs.WalkDir(os.DirFS("."), "src/tictactoe", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(name, "__pycache__") && entry.Name()[0] != '.' {
			want = append(want, "tictactoe/"+name)
		}
		return err
	}))
	var got []string
	for _, file := range unzip(t, must.Do(Archive())(t)).File {
		got = append(got, file.Name)
	}
	must.Equal(t, "the files", got, want)
	must.Equal(t, "whether __init__.py is there", slices.Contains(got, "tictactoe/src/tictactoe/__init__.py"), true)
	must.Equal(t, "a second archive", must.Do(pack(source))(t), must.Do(Archive())(t))
}

func TestVersionChangesWithTheFiles(t *testing.T) {
	project := func(code string) string {
		archive := must.Do(pack(fstest.MapFS{
			"pyproject.toml": {Data: must.Do(source.ReadFile("pyproject.toml"))(t)},
			"src/a.py":       {Data: []byte(code)},
		}))(t)
		return string(must.Do(fs.ReadFile(unzip(t, archive), "tictactoe/pyproject.toml"))(t))
	}
	first, second := versionLine.FindString(project("a = 1")), versionLine.FindString(project("a = 2"))
	if first == second {
		t.Errorf("got %s for different files", first)
	}
}
