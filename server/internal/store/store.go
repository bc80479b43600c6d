// Package store is the contract between the server and its database. It has the logs of games and
// tournaments, and a file for each of the other tables with all of that table's SQL. That SQL is
// written once, for every database. One suite of tests holds each implementation to the contract.
package store

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Format is the number of this release's format, and of its last migration.
const Format = 3

// Every failure of a store is one of these, or else its caller's own cancellation.
var (
	// ErrUnavailable means that the database is away. A write that ends with it
	// may or may not have been stored.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrDamaged means that something stored cannot be read. A write that ends with
	// it has changed nothing.
	ErrDamaged = errors.New("the stored data is damaged")
	// ErrNewer means that something was stored in a form that this release does not know.
	ErrNewer = errors.New("a newer release has written to the store")
	// ErrConflict means that the store is not as the caller thought. A write that
	// ends with it has changed nothing.
	ErrConflict = errors.New("lost a race")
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

// Shared is a store to which other servers write too.
type Shared interface {
	// Listen reports the versions that any server stores, until ctx ends. They
	// are only hints: it calls missed whenever it may have lost some.
	Listen(ctx context.Context, heard func(Hint), missed func())
}

// A Hint says that a game has reached a version.
type Hint struct {
	Game    match.ID
	Version int
	// X and O are as in the game's Listing.
	X, O string
}
