// Package store is the contract between the server and its database. It has the logs of games and
// tournaments, and a file for each of the other tables with all of that table's SQL. That SQL is
// written once, for every database. One suite of tests holds each implementation to the contract.
package store

import (
	"context"
	"errors"
	"time"
)

// Format is the number of this release's format, and of its last migration.
const Format = 3

// Every failure of a store is one of these, or else its caller's own cancellation.
var (
	// ErrUnavailable means that the database is away. A write that ends with it
	// may or may not have been stored.
	ErrUnavailable = errors.New("the database is unavailable")
	// ErrDamaged means that something stored cannot be read. A write that ends with
	// it has changed nothing.
	ErrDamaged = errors.New("the stored data is damaged")
	// ErrNewer means that something was stored in a form that this release does not know.
	ErrNewer = errors.New("the database contains data from a newer release")
	// ErrConflict means that the store is not as the caller thought. A write that
	// ends with it has changed nothing.
	ErrConflict = errors.New("conflict with a concurrent change")
)

// A Store is an open database.
type Store interface {
	Committer
	Reader() *Reader
	// Interrupt makes every call that is waiting for an unavailable database fail at once, now
	// and from now on. It is for a server that is stopping.
	Interrupt()
	// Close returns once no query is under way, so that nothing touches the database
	// afterwards. No commit may be under way.
	Close() error
}

// A Committer is the writing half of a store.
type Committer interface {
	// Commit makes writes durable, in order and in one transaction, and reports for each whether its
	// conditions held. It also renews the heartbeat. It has one caller at a time.
	Commit(writes []Write, tolerance time.Duration) (applied []bool, err error)
}

// A PartialError is the error of a commit in which some writes were still made durable.
type PartialError struct {
	Applied []bool
	Err     error
}

func (e *PartialError) Error() string { return e.Err.Error() }

func (e *PartialError) Unwrap() error { return e.Err }

// Shared is a store to which other servers write too. Package cluster is built on it.
type Shared interface {
	// Listen reports the Hints of the writes that take effect on any server, until ctx ends. It calls
	// missed whenever it may have lost some.
	Listen(ctx context.Context, heard func(hint string), missed func())
	// TakeLease takes the lease with a number, which must be new and positive.
	TakeLease(number int32) (Lease, error)
	// Leases returns the numbers of the leases that servers hold.
	Leases(ctx context.Context) ([]int32, error)
}

// LeaseTimeout is how long a lease lasts without being renewed.
const LeaseTimeout = 3 * time.Second

// A Lease shows other servers that its holder is alive. Holding it writes nothing. It ends if the
// database restarts or fails over, so it never outlasts a loss of history. It has one caller at a time.
type Lease interface {
	// Renew fails if the lease may have ended.
	Renew() error
	Release()
}
