package schedule

import (
	"context"
	"errors"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	sweepInterval = 200 * time.Millisecond
	sweepSize     = 256
	// A game that waits for the computer or for a newer server is looked at again
	// after retryDelay, and a damaged one after damagedDelay.
	retryDelay   = time.Second
	damagedDelay = time.Hour
)

// An Attend does what a game has fallen due for, if it has, and returns the game.
type Attend func(context.Context, match.ID) (*match.Snapshot, error)

// sweep attends to the games that are due. One indexed query finds them, so an
// idle game costs neither a timer nor a goroutine.
func (s *Schedule) sweep(ctx context.Context, attend Attend) {
	for {
		now := time.Now()
		due, err := s.reader.Due(ctx, now, sweepSize)
		if err != nil || len(due) == 0 {
			return
		}
		// Confirming first spares each timeout a wait with its game locked.
		if err := s.Confirm(ctx, now); err != nil {
			return
		}
		// The games are attended to together, so that they share commits.
		var group errgroup.Group
		for _, id := range due {
			group.Go(func() error { return s.attendTo(ctx, id, attend) })
		}
		if group.Wait() != nil || len(due) < sweepSize {
			return
		}
	}
}

// attendTo has a game attended to, and says when to look at it again.
func (s *Schedule) attendTo(ctx context.Context, id match.ID, attend Attend) error {
	game, err := attend(ctx, id)
	switch {
	case errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil:
		return err
	case errors.Is(err, store.ErrNewer): // Another server may be able to read it.
		return s.postpone(id, math.MaxInt32, time.Now().Add(retryDelay))
	case err != nil: // One game that cannot be read must not hold up the others.
		s.log.Error("cannot keep a game's clock", "game", id, "error", err)
		return s.postpone(id, math.MaxInt32, time.Now().Add(damagedDelay))
	case game.Over():
		return nil
	case game.ComputerToMove() != 0:
		return s.postpone(id, game.Version, time.Now().Add(retryDelay))
	default:
		return s.postpone(id, game.Version, game.Due(s.Known().Outages))
	}
}

func (s *Schedule) postpone(id match.ID, version int, due time.Time) error {
	return s.writer.Write(store.Write{Postponements: []store.Postponement{{Game: id, Version: version, Due: due.UnixMicro()}}})
}
