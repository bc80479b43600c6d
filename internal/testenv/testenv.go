// Package testenv provides the environment that tests need, such as external programs, databases and ports.
package testenv

import (
	"os"
	"os/exec"
	"runtime/debug"
	"testing"
)

// Program returns the path of the first named program that is installed. If none is, it calls Missing.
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

// Missing skips the test because a dependency is not installed. With CI=true, it fails the test instead.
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

// Recover turns a panic into a failure of the test, so that the other tests in the package keep running. Defer it
// in a goroutine that the test starts.
func Recover(t testing.TB) {
	if p := recover(); p != nil {
		t.Errorf("%v\n%s", p, debug.Stack())
	}
}
