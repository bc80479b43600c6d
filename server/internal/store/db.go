package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A DB is one server's handle on a store, for reads and batched writes.
type DB struct {
	*Reader
	*Batcher
}

// ErrPlayerDeleted rejects a write that would seat or enter a deleted player.
var ErrPlayerDeleted = errors.New("the player has been deleted")

// WriteMetered commits a write, and charges it to the context's meter.
func (db DB) WriteMetered(ctx context.Context, w Write) error {
	err := db.Write(w)
	if err == nil {
		charge(ctx, w)
	}
	return err
}

// WriteEvents is WriteMetered for a write whose events refer to some players. It stores their names too,
// on condition that none of them has been deleted, so no server can bring back a name that has been erased.
func (db DB) WriteEvents(ctx context.Context, w Write, players []*match.Player) error {
	for _, p := range players {
		if p.Computer != 0 {
			continue
		}
		w.Require(PlayerNotDeleted(p.ID))
		if p.Place == 0 && p.Name != "" { // Otherwise they play under a name on a roster.
			w.Add(InsertName(p))
		}
	}
	err := db.WriteMetered(ctx, w)
	if !errors.Is(err, ErrConflict) {
		return err
	}
	for _, p := range players {
		if err := db.CheckNotDeleted(ctx, p.ID); err != nil {
			return err
		}
	}
	return err
}

// CheckNotDeleted returns ErrPlayerDeleted if a player has been deleted.
func (r *Reader) CheckNotDeleted(ctx context.Context, player string) error {
	account, err := r.AccountByID(ctx, player)
	if err == nil && account != nil && account.Player.Deleted {
		return ErrPlayerDeleted
	}
	return err
}

// maxConflicts is how many races in a row a call may lose before it is told to try again.
const maxConflicts = 50

// RetryConflicts calls attempt until it returns anything but ErrConflict.
func RetryConflicts(attempt func() error) error {
	for lost := range maxConflicts {
		if err := attempt(); !errors.Is(err, ErrConflict) {
			return err
		}
		// Without a random delay, the same server could keep losing.
		time.Sleep(rand.N(time.Duration(lost+1) * time.Millisecond))
	}
	return fmt.Errorf("%w: too many conflicts with concurrent changes to the same rows", ErrUnavailable)
}
