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

// ErrPlayerDeleted is returned for a write that would add a deleted player to a game or a tournament.
var ErrPlayerDeleted = errors.New("the player has been deleted")

// WriteMetered commits a write, and reports its estimated size to the context's Meter.
func (db DB) WriteMetered(ctx context.Context, w Write) error {
	err := db.Write(w)
	if err == nil {
		reportToMeter(ctx, w)
	}
	return err
}

// WriteEvents is like WriteMetered, for a write whose events refer to the given players. It also stores their names.
// The write requires that none of the players has been deleted, so that no server can store an erased name again.
func (db DB) WriteEvents(ctx context.Context, w Write, players []*match.Player) error {
	for _, p := range players {
		if p.Computer != 0 {
			continue
		}
		w.Require(PlayerNotDeleted(p.ID))
		if p.RosterIndex == 0 && p.Name != "" { // An entrant on a roster uses the roster's name instead.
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

// maxConflicts is the number of consecutive conflicts after which RetryConflicts gives up.
const maxConflicts = 50

// RetryConflicts calls attempt until it returns something other than ErrConflict. After maxConflicts conflicts it
// returns ErrUnavailable, which tells the client to retry.
func RetryConflicts(attempt func() error) error {
	for conflicts := range maxConflicts {
		if err := attempt(); !errors.Is(err, ErrConflict) {
			return err
		}
		// Back off with jitter. Otherwise the same server could lose every race.
		time.Sleep(rand.N(time.Duration(conflicts+1) * time.Millisecond))
	}
	return fmt.Errorf("%w: too many conflicts with concurrent changes to the same rows", ErrUnavailable)
}
