// Package testenv finds what tests need from the machine: outside data and
// other programs.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Data returns a file from the folder that TICTACTOE_TESTDATA names, and skips
// the test where that is unset.
func Data(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("TICTACTOE_TESTDATA")
	if dir == "" {
		t.Skipf("skipped: TICTACTOE_TESTDATA does not name a folder with %s", name)
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Program returns the path of the first of the named programs that is
// installed. Where none is, the test ends as Missing says.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0])
	return ""
}

// Missing skips a test for want of something, or fails it under CI=true.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("skipped: %s is not installed", what)
}
