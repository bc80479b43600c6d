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

// Moves share the commit that deletes games, so it takes only a few, and no more
// once they have a few thousand events.
const (
	deletionGames  = 50
	deletionEvents = 2000
)

// DeleteEndedBefore deletes the games that ended before a time, apart from those of tournaments.
// What it fails to delete is left for the next call.
func (r *Referee) DeleteEndedBefore(ctx context.Context, before time.Time) {
	undeletable := 0
	for {
		old, err := r.config.DB.Ended(ctx, before, undeletable, deletionGames)
		if err != nil || len(old) == 0 {
			return
		}
		entries, err := r.config.DB.Entries(ctx, old)
		if err != nil {
			return
		}
		deleted, err := r.delete(entries)
		if err != nil {
			return
		}
		undeletable += len(old) - deleted
	}
}

// Delete deletes games that retention has left to their tournament, unless they are gone or damaged.
func (r *Referee) Delete(ctx context.Context, games []match.ID) error {
	for some := range slices.Chunk(games, deletionGames) {
		heads, err := r.config.DB.Heads(ctx, some)
		if err != nil {
			return err
		}
		var entries []store.Entry
		for _, head := range heads {
			entries = append(entries, store.Entry{Head: head})
		}
		if _, err := r.delete(entries); err != nil {
			return err
		}
	}
	return nil
}

// delete deletes games, and says how many. A nearly full disk may have room only for a smaller commit.
func (r *Referee) delete(games []store.Entry) (int, error) {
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

// deleteTogether gives each game a write of its own, so that one that is too damaged to delete keeps no other.
func (r *Referee) deleteTogether(games []store.Entry) (int, error) {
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
