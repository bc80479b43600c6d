package feed

import (
	"errors"
	"sync"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxMarks is how many games may have changed since a feed was last read. Far fewer
// can be unfinished, so only a feed that nobody reads gets there.
const maxMarks = 10_000

// ErrBehind ends a feed that has gone unread while too many games came and went.
var ErrBehind = errors.New("this stream has fallen too far behind: open another")

// unknownVersion marks a game that must be read from the store, whatever memory holds.
const unknownVersion = 0

// A mark says that a game has reached a version.
type mark struct {
	game    match.ID
	version int
}

// marks are what a hub leaves for a feed.
type marks struct {
	// ready yields when there is something to take.
	ready chan struct{}

	mu sync.Mutex
	// games is in the order in which they were first marked, and places says where each is in it.
	games  []mark
	places map[match.ID]int
	// stored is the last poll, until it is taken. It is nil if there is none.
	stored []store.Head
	err    error
}

func newMarks() *marks { return &marks{ready: make(chan struct{}, 1), places: map[match.ID]int{}} }

func (m *marks) add(game match.ID, version int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i, marked := m.places[game]; marked {
		m.games[i].version = max(m.games[i].version, version)
	} else if len(m.games) < maxMarks {
		m.places[game] = len(m.games)
		m.games = append(m.games, mark{game, version})
	} else {
		m.err = ErrBehind
	}
	signal(m.ready)
}

func (m *marks) setStored(heads []store.Head) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stored = heads
	signal(m.ready)
}

func (m *marks) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.err = err
	signal(m.ready)
}

// take returns all that has been left since the last time.
func (m *marks) take() (games []mark, stored []store.Head, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	games, stored = m.games, m.stored
	m.games, m.stored = nil, nil
	clear(m.places)
	return games, stored, m.err
}
