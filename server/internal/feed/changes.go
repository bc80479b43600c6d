package feed

import (
	"errors"
	"sync"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxChanges is the maximum number of games that can change between two reads of a feed. A player normally has far
// fewer unfinished games, so only a feed that is not being read reaches this limit.
const maxChanges = 10_000

// ErrBehind ends a feed that was not read while more than maxChanges games changed.
var ErrBehind = errors.New("this stream has fallen too far behind; open a new one")

// unknownVersion marks a game that must be checked against the store, whatever version is cached.
const unknownVersion = 0

// A change records that a game has reached a version.
type change struct {
	game    match.ID
	version int
}

// changes holds the notifications that the hub has delivered to a feed and that the feed has not taken yet.
type changes struct {
	// ready is signaled when there is something to take.
	ready chan struct{}

	mu sync.Mutex
	// games lists the changed games in the order of their first notification. index maps each game to its position in
	// games.
	games []change
	index map[match.ID]int
	// stored holds the player's unfinished games from the last resync, or nil if there has been none since the last
	// take.
	stored []store.Head
	// entriesChanged is true if the player has become, or stopped being, an active entrant of a tournament.
	entriesChanged bool
	err            error
}

func newChanges() *changes {
	return &changes{ready: make(chan struct{}, 1), index: map[match.ID]int{}}
}

func (c *changes) add(game match.ID, version int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i, found := c.index[game]; found {
		c.games[i].version = max(c.games[i].version, version)
	} else if len(c.games) < maxChanges {
		c.index[game] = len(c.games)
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

func (c *changes) markEntriesChanged() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entriesChanged = true
	jobs.Signal(c.ready)
}

func (c *changes) fail(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = err
	jobs.Signal(c.ready)
}

// take returns and clears all the pending notifications.
func (c *changes) take() (games []change, stored []store.Head, entriesChanged bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	games, stored, entriesChanged = c.games, c.stored, c.entriesChanged
	c.games, c.stored, c.entriesChanged = nil, nil, false
	clear(c.index)
	return games, stored, entriesChanged, c.err
}
