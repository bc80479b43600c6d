package feed

import (
	"errors"
	"sync"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxChanges is how many games may have changed since a feed was last read. Far fewer
// can be unfinished, so only a feed that nobody reads gets there.
const maxChanges = 10_000

// ErrBehind ends a feed that has gone unread while too many games came and went.
var ErrBehind = errors.New("this stream has fallen too far behind; open a new one")

// unknownVersion stands for a game that must be read from the store, whatever memory holds.
const unknownVersion = 0

// A change says that a game has reached a version.
type change struct {
	game    match.ID
	version int
}

// changes are what a hub leaves for a feed.
type changes struct {
	// ready yields when there is something to take.
	ready chan struct{}

	mu sync.Mutex
	// games is in the order in which they were first noted, and places says where each is in it.
	games  []change
	places map[match.ID]int
	// stored is from the last resync, until it is taken. It is nil if there is none.
	stored []store.Head
	// entries says that the player has entered a tournament, or is out of one.
	entries bool
	err     error
}

func newChanges() *changes {
	return &changes{ready: make(chan struct{}, 1), places: map[match.ID]int{}}
}

func (c *changes) add(game match.ID, version int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i, noted := c.places[game]; noted {
		c.games[i].version = max(c.games[i].version, version)
	} else if len(c.games) < maxChanges {
		c.places[game] = len(c.games)
		c.games = append(c.games, change{game, version})
	} else {
		c.err = ErrBehind
	}
	jobs.Signal(c.ready)
}

func (c *changes) setStored(heads []store.Head) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stored = heads
	jobs.Signal(c.ready)
}

func (c *changes) noteEntries() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = true
	jobs.Signal(c.ready)
}

func (c *changes) fail(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = err
	jobs.Signal(c.ready)
}

// take returns all that has been left since the last time.
func (c *changes) take() (games []change, stored []store.Head, entries bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	games, stored, entries = c.games, c.stored, c.entries
	c.games, c.stored, c.entries = nil, nil, false
	clear(c.places)
	return games, stored, entries, c.err
}
