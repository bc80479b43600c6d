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

// A tokenCache holds what a server knows about the tokens in use: the last known owner of each token, and the
// long-running calls that are bound to it.
type tokenCache struct {
	owners *lru.Cache[tokenHash, owner]

	mu sync.Mutex
	// generations counts the calls to invalidate. It is sharded by the first byte of the hash, so that a change to one
	// player rarely prevents another player's token from being cached.
	generations [256]int
	calls       map[tokenHash]map[*context.CancelCauseFunc]bool
}

// An owner is the player that a token belonged to when it was last checked.
type owner struct {
	player  *match.Player
	checked time.Time
}

// A readStart records the time and the cache generation at which a read of a token started.
type readStart struct {
	time       time.Time
	generation int
}

func newTokenCache() *tokenCache {
	owners, _ := lru.New[tokenHash, owner](maxOwners) // New fails only if the size is below 1.
	return &tokenCache{owners: owners, calls: map[tokenHash]map[*context.CancelCauseFunc]bool{}}
}

func (c *tokenCache) startRead(h tokenHash) readStart {
	c.mu.Lock()
	defer c.mu.Unlock()
	return readStart{time.Now(), c.generations[h[0]]}
}

// add caches the result of a read, unless the token might have been invalidated since the read started.
func (c *tokenCache) add(h tokenHash, p *match.Player, read readStart) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.generations[h[0]] == read.generation {
		c.owners.Add(h, owner{p, read.time})
	}
}

// invalidate removes a token from the cache, so that its next use reads the store.
func (c *tokenCache) invalidate(h tokenHash) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.generations[h[0]]++
	c.owners.Remove(h)
}

func (c *tokenCache) bind(h tokenHash, cancel context.CancelCauseFunc) (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls[h] == nil {
		c.calls[h] = map[*context.CancelCauseFunc]bool{}
	}
	c.calls[h][&cancel] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.calls[h], &cancel)
		if len(c.calls[h]) == 0 {
			delete(c.calls, h)
		}
	}
}

// bound returns the tokens that have long-running calls.
func (c *tokenCache) bound() []tokenHash {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.calls))
}

// cancelCalls cancels the long-running calls of the given tokens.
func (c *tokenCache) cancelCalls(tokens ...tokenHash) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range tokens {
		for cancel := range c.calls[h] {
			(*cancel)(ErrInvalidToken)
		}
	}
}
