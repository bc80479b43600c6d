// Package must ends a test when a call that should succeed returns an error.
// The failure names the caller's line, and other tests keep running.
//
// Called from a goroutine that a test has started, these functions fail the test
// and end only that goroutine.
package must

import "testing"

// Do takes the results of a call, and returns a function that checks the error
// and returns the value:
//
//	file := must.Do(os.Open(name))(t)
//
// The test comes last because Go allows no other argument beside a call with two
// results. The linter reports a Do that is never given its test.
func Do[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		NoError(t, err)
		return value
	}
}

// NoError ends the test if err is not nil.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}
