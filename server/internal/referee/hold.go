package referee

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Hold keeps a game in memory, for one who will look at it again and again.
type Hold struct {
	referee *Referee
	room    *room
}

// Hold returns a hold on a game, which need not exist. Release it when done.
func (r *Referee) Hold(id match.ID) Hold { return Hold{r, r.cache.enter(id)} }

// Release lets the game leave memory.
func (h Hold) Release() { h.referee.cache.leave(h.room) }

// Current returns the game with every change acknowledged so far.
func (h Hold) Current(ctx context.Context) (*match.Snapshot, error) {
	return h.referee.current(ctx, h.room)
}

// AtLeast returns the game, and reads the store only if memory has not reached a
// version. It may still return an earlier one, if the store has lost that.
func (h Hold) AtLeast(ctx context.Context, version int) (*match.Snapshot, error) {
	h.room.hint(version)
	return h.referee.latest(ctx, h.room, time.Time{})
}
