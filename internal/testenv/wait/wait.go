// Package wait adds timeouts to the waits in tests that run in real time. The timeouts exist only to stop a broken
// test, so they are much longer than even a busy machine needs.
package wait

import (
	"context"
	"testing"
	"time"
)

const (
	// Timeout is the limit on a single wait.
	Timeout = 2 * time.Minute
	// TestTimeout is the limit on something that lasts for a whole test, such as a stream or a browser.
	TestTimeout = 5 * time.Minute

	pollInterval = 20 * time.Millisecond
)

// Context is like t.Context, but it also expires after TestTimeout. It does not report
// that deadline, because gRPC would send it to the server and change what is being tested.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), TestTimeout)
	t.Cleanup(cancel)
	return hiddenDeadline{ctx}
}

type hiddenDeadline struct{ context.Context }

func (hiddenDeadline) Deadline() (time.Time, bool) { return time.Time{}, false }

// Until polls a condition until it is true. On timeout, the test fails with "waiting for " and the description.
func Until(t testing.TB, description string, holds func() bool) {
	t.Helper()
	if !Poll(Timeout, holds) {
		t.Fatalf("timed out after %v waiting for %s", Timeout, description)
	}
}

// Poll is like Until, but reports whether the condition became true in time instead of failing the test.
func Poll(timeout time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Receive returns the next value from a channel. On timeout, the test fails with "waiting for " and the description.
func Receive[T any](t testing.TB, description string, values <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-values:
	case <-time.After(Timeout):
		t.Fatalf("timed out after %v waiting for %s", Timeout, description)
	}
	return value
}
