// Package must ends a test when a call fails or a value is wrong.
// The failure names the caller's line, and other tests keep running.
//
// Called from a goroutine that a test has started, these functions fail the test
// and end only that goroutine.
package must

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/testing/protocmp"
)

// Do takes the results of a call, and returns a function that checks the error
// and returns the value:
//
//	file := must.Do(os.Open(name))(t)
//
// The test is passed separately, because Go does not allow other arguments next to a call with two
// results. "make lint" reports a Do whose returned function is never called.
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

// Equal ends the test, with a diff, if two values differ. They may contain protobuf messages,
// and an empty slice or map equals a nil one.
func Equal[T any](t testing.TB, description string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, protocmp.Transform(), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", description, diff)
	}
}
