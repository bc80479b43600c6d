// Package store defines the interface between the server and its database. It covers the logs of games and
// tournaments, and has one file for each other table with that table's SQL. The SQL is written once and works on
// every supported database. One test suite checks all the implementations.
package store

import (
	"context"
	"errors"
	"time"
)

// Format is the version of this release's database format, which is also the number of its last migration.
const Format = 3

// Every error from a store wraps one of these errors, unless the caller's own context was canceled.
var (
	// ErrUnavailable means that the database is unreachable or cannot do the work at the moment. A write that fails
	// with this error might or might not have been committed.
	ErrUnavailable = errors.New("the database is unavailable")
	// ErrDamaged means that stored data is corrupt. A write that fails with this error has changed nothing.
	ErrDamaged = errors.New("the stored data is damaged")
	// ErrNewer means that data was stored in a format that this release does not support.
	ErrNewer = errors.New("the database contains data from a newer release")
	// ErrConflict means that the stored state is not what the caller expected, usually because of a concurrent
	// write. A write that fails with this error has changed nothing.
	ErrConflict = errors.New("conflict with a concurrent change")
)

// A Store is an open database.
type Store interface {
	Committer
	Reader() *Reader
	// Interrupt makes all current and future calls fail immediately instead of waiting for an unavailable database.
	// The server calls it when it is stopping.
	Interrupt()
	// Close waits for running queries to finish, so that nothing accesses the database after it returns.
	// It must not be called during a commit.
	Close() error
}

// A Committer is the writing half of a store.
type Committer interface {
	// Commit durably applies writes, in order and in one transaction, and reports for each write whether its
	// conditions held. It also stores its own time as the heartbeat, and records an outage if the previous heartbeat
	// is older than tolerance (see heartbeat.go). It must not be called concurrently.
	Commit(writes []Write, tolerance time.Duration) (applied []bool, err error)
}

// A GroupCommitter is a Committer that groups writes into transactions by itself. A Batcher passes it each write at
// once, which saves two goroutine switches. Only a local run has one, and its Commit can return before the writes are
// durable.
type GroupCommitter interface {
	Committer
	GroupsWrites()
}

// A PartialError is returned by a commit that failed but still made some of its writes durable.
type PartialError struct {
	Applied []bool
	Err     error
}

func (e *PartialError) Error() string { return e.Err.Error() }

func (e *PartialError) Unwrap() error { return e.Err }

// Shared is implemented by a store that other servers also write to. Package cluster is built on it.
type Shared interface {
	// Listen calls onHint for each of the Write.Hints of each write that any server applies, until ctx is done. It
	// calls onMissed whenever hints might have been lost.
	Listen(ctx context.Context, onHint func(hint string), onMissed func())
	// TakeLease acquires the lease with the given number, which must be positive and not used before.
	TakeLease(number int32) (Lease, error)
	// Leases returns the numbers of all leases that are currently held.
	Leases(ctx context.Context) ([]int32, error)
}

// LeaseTimeout is how long a lease lasts without being renewed.
const LeaseTimeout = 3 * time.Second

// A Lease shows other servers that its holder is alive. Holding a lease causes no writes. A lease ends if the
// database restarts or fails over, so the holder always finds out when the database might have lost commits.
// A Lease is not safe for concurrent use.
type Lease interface {
	// Renew extends the lease. It fails if the lease might have ended.
	Renew() error
	Release()
}
