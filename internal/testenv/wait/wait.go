// Package wait puts a deadline on the waits of tests that run in real time. The deadlines
// exist only to end a broken test, so they are far longer than a busy machine needs.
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

// Until polls a condition until it holds. The description completes "waiting for".
func Until(t testing.TB, description string, holds func() bool) {
	t.Helper()
	if !Poll(Timeout, holds) {
		t.Fatalf("timed out after %v waiting for %s", Timeout, description)
	}
}

// Poll is Until for a caller that writes its own failure message. It reports whether the condition held in time.
func Poll(timeout time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Receive returns the next value from a channel. The description completes "waiting for".
func Receive[T any](t testing.TB, description string, values <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-values:
	case <-time.After(Timeout):
		t.Fatalf("timed out after %v waiting for %s", Timeout, description)
	}
	return value
}
