package client

import (
	"context"
	"errors"
	"sync"
)

// availability tracks whether the server is available, and reports each change to Config.OnConnection.
type availability struct {
	// onChange is called with mu locked, so that changes are reported in order. It can be nil.
	onChange func(error)

	mu sync.Mutex
	// cause is the latest reason why the server is unavailable, or nil if it is available.
	cause *Error
	// behind holds the watches that have been interrupted and have not caught up. The server is reported as available
	// only when there are none, so that a program does not restart its clocks from an outdated game or deadline.
	behind map[*retrier]bool
	// responding is true if the server has responded since the last failure, so that only those watches are awaited.
	responding bool
}

// lost records that a call has found the server unavailable. It does nothing if ctx is done.
func (a *availability) lost(ctx context.Context, r *retrier, cause *Error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	a.responding = false
	if r.isWatch {
		a.behind[r] = true
	}
	if a.databaseIsDown() && !cause.unanswered() {
		return // A call that fails with TRY_AGAIN adds nothing to what the heartbeat said.
	}
	changed := a.cause == nil || a.databaseIsDown() != errors.Is(cause, ErrDatabaseUnavailable)
	a.cause = cause
	if changed && a.onChange != nil {
		a.onChange(cause)
	}
}

func (a *availability) databaseIsDown() bool {
	return a.cause != nil && errors.Is(a.cause, ErrDatabaseUnavailable)
}

// restored records that a call has succeeded. r is nil if the call has already ended.
func (a *availability) restored(r *retrier) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.behind, r)
	a.clearCause()
}

// connected records that the server has answered a probe. That says nothing about its database.
func (a *availability) connected() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.cause != nil && a.cause.unanswered() {
		a.clearCause()
	}
}

// forget records that a call has ended.
func (a *availability) forget(r *retrier) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.behind, r)
	if a.responding {
		a.clearCause()
	}
}

func (a *availability) clearCause() {
	a.responding = true
	if a.cause == nil || len(a.behind) > 0 {
		return
	}
	a.cause = nil
	if a.onChange != nil {
		a.onChange(nil)
	}
}
