package games

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Hold keeps a game in memory, for a caller that reads it repeatedly.
type Hold struct{ entry *entry }

// Hold returns a hold on a game, which need not exist. Release it when done.
func (r *Referee) Hold(id match.ID) Hold { return Hold{r.cache.Acquire(id)} }

// Release lets the game leave memory.
func (h Hold) Release() { h.entry.Release() }

// Current returns the game with every change acknowledged so far.
func (h Hold) Current(ctx context.Context) (*match.Snapshot, error) {
	return snapshotOf(h.entry.Current(ctx))
}

// AtLeast returns the game, and reads the store only if memory has not reached a
// version. It may still return an earlier one, if the store has lost that.
func (h Hold) AtLeast(ctx context.Context, version int) (*match.Snapshot, error) {
	h.entry.Expect(version)
	return snapshotOf(h.entry.Latest(ctx))
}

func snapshotOf(game cachedGame, err error) (*match.Snapshot, error) {
	if err != nil {
		return nil, err
	}
	return game.Snapshot, nil
}
