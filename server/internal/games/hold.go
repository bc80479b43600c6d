package games

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Hold pins a game in the cache, for a caller that reads it repeatedly.
type Hold struct{ entry *entry }

// Hold pins a game in the cache. The game does not have to exist. Call Release when done.
func (r *Referee) Hold(id match.ID) Hold { return Hold{r.cache.Acquire(id)} }

// Release unpins the game, so that it can be evicted from the cache.
func (h Hold) Release() { h.entry.Release() }

// Changed returns a channel that is closed when the game might have changed. Call it before reading the game.
func (h Hold) Changed() <-chan struct{} { return h.entry.Changed() }

// Current returns a snapshot of the game that includes every change acknowledged so far.
func (h Hold) Current(ctx context.Context) (*match.Snapshot, error) {
	return snapshotOf(h.entry.Current(ctx))
}

// AtLeast returns a snapshot of the game, and reads the store only if the cached game is older than version. The
// snapshot can still be older than version if the store has lost data, for example in a failover.
func (h Hold) AtLeast(ctx context.Context, version int) (*match.Snapshot, error) {
	h.entry.Expect(version)
	return snapshotOf(h.entry.LatestKnown(ctx))
}

func snapshotOf(game cachedGame, err error) (*match.Snapshot, error) {
	if err != nil {
		return nil, err
	}
	return game.Snapshot, nil
}
