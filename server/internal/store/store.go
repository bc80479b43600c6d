// Package store is the contract between the server and its database, and the
// batcher through which every write goes. Package storetest holds each
// implementation to that contract.
package store

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

var (
	// ErrNotFound means that nothing is stored under a key.
	ErrNotFound = errors.New("not found")
	// ErrConflict means that a write's condition did not hold, and that it
	// changed nothing.
	ErrConflict = errors.New("lost a race")
	// ErrUnavailable wraps every failure of the database itself. A write that
	// ends with it may or may not have been stored.
	ErrUnavailable = errors.New("the store is unavailable")
)

// A Store is a database of players and games.
type Store interface {
	Reader
	Committer
	Close() error
}

// A Committer is the writing half of a store.
type Committer interface {
	// Commit makes writes durable, in order and in one transaction, and reports
	// for each whether its condition held. It has one caller at a time.
	Commit([]Write) (applied []bool, err error)
}

// A Reader sees every commit that has returned, and none that is not durable.
type Reader interface {
	// Player returns the owner of a token, or ErrNotFound.
	Player(ctx context.Context, token TokenHash) (*match.Player, error)
	// Events returns a game's log after a version. An unknown game has none.
	Events(ctx context.Context, id match.ID, after int) ([]match.Event, error)
	// Requested returns the game that answered a request, or ErrNotFound.
	Requested(ctx context.Context, r Request) (match.ID, error)
	// Due returns up to limit unfinished games whose Listing.Due has come,
	// the longest overdue first.
	Due(ctx context.Context, now time.Time, limit int) ([]match.ID, error)
	// List returns a page of games, newest first.
	List(ctx context.Context, q Query) ([]Entry, error)
	// CountUnfinished counts a player's unfinished games, or everyone's for "".
	CountUnfinished(ctx context.Context, player string) (int, error)
	// Seekers returns those whose lease outlasts now, longest waiting first.
	Seekers(ctx context.Context, now time.Time) ([]Seeker, error)
}

// Shared is a store to which other servers write too.
type Shared interface {
	// Listen reports the versions that any server stores, until ctx ends. They
	// are only hints: it calls missed whenever it may have lost some.
	Listen(ctx context.Context, heard func(Head), missed func())
	// Heads returns the latest version of each game.
	Heads(ctx context.Context, ids []match.ID) ([]Head, error)
}

// A Head is a version that a game has reached.
type Head struct {
	Game    match.ID
	Version int
}

// A TokenHash is all that is kept of a player's secret.
type TokenHash [32]byte

// A Request is a call that must make at most one game.
type Request struct {
	Player string
	ID     string
}

// A Seeker waits to be paired.
type Seeker struct {
	Player    *match.Player
	RequestID string
	Rules     match.Rules
	Since     time.Time
	// Lease is when the seeker counts as gone, unless their server renews it.
	Lease time.Time
}

// Request returns the call in which s waits.
func (s Seeker) Request() Request { return Request{s.Player.ID, s.RequestID} }

// A Filter chooses games to list.
type Filter int

// The filters.
const (
	OpenGames Filter = iota // listed, and anyone may join
	LiveGames               // listed, and being played
	OwnGames
	OwnUnfinishedGames
)

// A Query asks for a page of games.
type Query struct {
	Filter Filter
	Player string // whose own games
	Before int64  // a Cursor from the page before, or zero
	Limit  int
}

// An Entry is a game in a list.
type Entry struct {
	ID     match.ID
	Cursor int64
}
