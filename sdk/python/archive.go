// Package python packs the Python package for the server, which offers it at /sdk/python.zip.
package python

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"sync"
	"time"
)

// The patterns name files instead of directories. A directory would include Python's caches, and would leave out the
// files that start with an underscore.
//
//go:embed pyproject.toml src/tictactoe/py.typed src/tictactoe/*.py src/tictactoe/v1/*.py src/tictactoe/v1/*.pyi
var source embed.FS

var (
	versionLine = regexp.MustCompile(`(?m)^(version = "[^"]+)"`)
	// fileTime is fixed, so that the archive is the same in every build.
	fileTime = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)
	archive  = sync.OnceValues(func() ([]byte, error) { return pack(source) })
)

// Archive returns a zip file that pip can install. The caller must not modify it.
func Archive() ([]byte, error) { return archive() }

// pack zips a package, and appends a hash of its files to its version, as in 1.0+0123abcd. pip does not replace an
// installed package with one from a URL if their versions are equal.
func pack(files fs.FS) ([]byte, error) {
	var names []string
	contents := map[string][]byte{}
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		names = append(names, name)
		contents[name], err = fs.ReadFile(files, name)
		fmt.Fprintf(hash, "%s %d\n%s", name, len(contents[name]), contents[name])
		return err
	})
	if err != nil {
		return nil, err
	}
	stamped := fmt.Appendf(nil, `${1}+%.6x"`, hash.Sum(nil))
	contents["pyproject.toml"] = versionLine.ReplaceAll(contents["pyproject.toml"], stamped)

	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range names {
		file, err := w.CreateHeader(&zip.FileHeader{Name: "tictactoe/" + name, Method: zip.Deflate, Modified: fileTime})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(contents[name]); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}
