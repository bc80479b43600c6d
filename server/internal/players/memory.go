package players

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/internal/match"
)

const maxOwners = 1 << 16

// A memory is what a server knows of the tokens in use: whose they were lately,
// and which long calls are bound to them.
type memory struct {
	owners *lru.Cache[tokenHash, owner]

	mu sync.Mutex
	// forgotten counts the calls of forget, by the first byte of the hash. So one
	// player's changes seldom keep another from being remembered.
	forgotten [256]int
	calls     map[tokenHash]map[*context.CancelCauseFunc]bool
}

// An owner is whose a token was when it was last checked.
type owner struct {
	player  *match.Player
	checked time.Time
}

// A moment is when a read of a token began.
type moment struct {
	time      time.Time
	forgotten int
}

func newMemory() *memory {
	owners, _ := lru.New[tokenHash, owner](maxOwners) // New fails only on a size below 1.
	return &memory{owners: owners, calls: map[tokenHash]map[*context.CancelCauseFunc]bool{}}
}

func (m *memory) now(h tokenHash) moment {
	m.mu.Lock()
	defer m.mu.Unlock()
	return moment{time.Now(), m.forgotten[h[0]]}
}

// remember keeps what a read has found, unless a change may have overtaken it.
func (m *memory) remember(h tokenHash, p *match.Player, read moment) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.forgotten[h[0]] == read.forgotten {
		m.owners.Add(h, owner{p, read.time})
	}
}

// forget makes the next use of a token read the store.
func (m *memory) forget(h tokenHash) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.forgotten[h[0]]++
	m.owners.Remove(h)
}

func (m *memory) bind(h tokenHash, end context.CancelCauseFunc) (release func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.calls[h] == nil {
		m.calls[h] = map[*context.CancelCauseFunc]bool{}
	}
	m.calls[h][&end] = true
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.calls[h], &end)
		if len(m.calls[h]) == 0 {
			delete(m.calls, h)
		}
	}
}

// bound returns the tokens that have long calls.
func (m *memory) bound() []tokenHash {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Keys(m.calls))
}

// end ends the long calls of some tokens.
func (m *memory) end(tokens ...tokenHash) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, h := range tokens {
		for end := range m.calls[h] {
			(*end)(ErrInvalidToken)
		}
	}
}
