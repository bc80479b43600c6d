package schedule

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	sweepInterval = 200 * time.Millisecond
	sweepSize     = 256
	// A game that waits for the computer is looked at again after computerDelay, and
	// one that this server cannot read after unreadableDelay.
	computerDelay   = time.Second
	unreadableDelay = time.Minute
)

// An Attend does what a game has fallen due for, if it has, and returns the game.
type Attend func(context.Context, match.ID) (*match.Snapshot, error)

// A sweeper attends to the games that are due. One indexed query finds them, so an
// idle game costs neither a timer nor a goroutine.
type sweeper struct {
	schedule *Schedule
	attend   Attend
	// setAside says when each unreadable game was found to be so. It stays due in
	// the store, which may be unable to note otherwise, or have a newer server to read it.
	setAside map[store.Seq]time.Time
}

func (s *sweeper) sweep(ctx context.Context) {
	now := time.Now()
	due, err := s.schedule.reader.Due(ctx, now)
	if err != nil {
		return
	}
	maps.DeleteFunc(s.setAside, func(_ store.Seq, since time.Time) bool { return now.Sub(since) > unreadableDelay })
	due = slices.DeleteFunc(due, func(seq store.Seq) bool { return !s.setAside[seq].IsZero() })
	for some := range slices.Chunk(due, sweepSize) {
		// Confirming first spares each timeout a wait with its game locked.
		if s.schedule.Confirm(ctx, now) != nil || s.attendToAll(ctx, some) != nil {
			return
		}
	}
}

// attendToAll attends to games together, so that they share commits.
func (s *sweeper) attendToAll(ctx context.Context, due []store.Seq) error {
	entries, err := s.schedule.reader.Entries(ctx, due)
	if err != nil {
		return err
	}
	attended := make([]store.Seq, len(entries))
	var group errgroup.Group
	for i, entry := range entries {
		group.Go(func() error {
			err := s.attendTo(ctx, entry.Head.ID)
			if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
				return err
			} else if err == nil {
				attended[i] = entry.Seq
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, seq := range due {
		if !slices.Contains(attended, seq) {
			s.setAside[seq] = time.Now()
		}
	}
	return nil
}

// attendTo has a game attended to, and says when to look at it again.
func (s *sweeper) attendTo(ctx context.Context, id match.ID) error {
	game, err := s.attend(ctx, id)
	if err != nil || game.Over() {
		return err
	}
	due := game.Due(s.schedule.Known().Outages)
	if game.ComputerToMove() != 0 {
		due = time.Now().Add(computerDelay)
	}
	return s.schedule.writer.Write(store.WriteOf(store.PostponeGame(id, game.Version, due)))
}
