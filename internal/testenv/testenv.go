// Package testenv is what tests need around them, such as other programs and ports.
package testenv

import (
	"os"
	"os/exec"
	"runtime/debug"
	"testing"
)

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
	t.Skipf("%s is not installed", what)
}

// Long skips a slow test under -short, so that "make test" leaves it to "make test-all".
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow: run make test-all")
	}
}

// Recover is to be deferred in a goroutine of a test. It makes a panic there fail
// that test, rather than end the whole package's run.
func Recover(t testing.TB) {
	if p := recover(); p != nil {
		t.Errorf("%v\n%s", p, debug.Stack())
	}
}
