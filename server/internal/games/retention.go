package games

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Limits on the deletions in one commit. They keep the commit short, because players' moves wait for it too.
const (
	// deletionGames is the maximum number of games.
	deletionGames = 50
	// deletionEvents is the total number of events at which no further game is added.
	deletionEvents = 2000
)

// DeleteEndedBefore deletes the games that ended before the given time, except tournament games. Games that it fails to
// delete are left for the next call.
func (r *Referee) DeleteEndedBefore(ctx context.Context, before time.Time) {
	undeletable := 0
	for {
		old, err := r.config.DB.GamesEndedBefore(ctx, before, undeletable, deletionGames)
		if err != nil || len(old) == 0 {
			return
		}
		heads, err := r.config.DB.HeadsBySeq(ctx, old)
		if err != nil {
			return
		}
		deleted, err := r.delete(heads)
		if err != nil {
			return
		}
		undeletable += len(old) - deleted
	}
}

// Delete deletes the given games, and skips any that are missing or damaged. It is used for tournament games, which
// DeleteEndedBefore does not delete.
func (r *Referee) Delete(ctx context.Context, games []match.ID) error {
	for batch := range slices.Chunk(games, deletionGames) {
		heads, err := r.config.DB.Heads(ctx, batch)
		if err != nil {
			return err
		}
		var found []store.GameHead
		for _, head := range heads {
			found = append(found, store.GameHead{Head: head})
		}
		if _, err := r.delete(found); err != nil {
			return err
		}
	}
	return nil
}

// delete deletes games and returns the number deleted. If the store is unavailable, it retries with each half of the
// list, because a nearly full disk might have space only for a smaller commit.
func (r *Referee) delete(games []store.GameHead) (int, error) {
	deleted, err := r.deleteTogether(games)
	if !errors.Is(err, store.ErrUnavailable) || len(games) < 2 {
		return deleted, err
	}
	first, err := r.delete(games[:len(games)/2])
	if err != nil {
		return first, err
	}
	second, err := r.delete(games[len(games)/2:])
	return first + second, err
}

// deleteTogether deletes games concurrently, so that they share commits. Each game has its own write, so that a game
// that is too damaged to delete does not prevent the deletion of the others.
func (r *Referee) deleteTogether(games []store.GameHead) (int, error) {
	var deleted atomic.Int32
	var commit errgroup.Group
	events := 0
	for _, game := range games {
		commit.Go(func() error {
			err := r.config.DB.Write(store.Write{Deletions: []match.ID{game.Head.ID}, FreesSpace: true})
			r.cache.Invalidate(game.Head.ID)
			if errors.Is(err, store.ErrDamaged) {
				r.config.DB.ReportDamage(game.Head.ID, err)
				return nil
			}
			deleted.Add(1)
			return err
		})
		events += game.Head.Version
		if events >= deletionEvents {
			if err := commit.Wait(); err != nil {
				return 0, err
			}
			events = 0
		}
	}
	err := commit.Wait()
	return int(deleted.Load()), err
}
