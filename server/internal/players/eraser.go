package players

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	eraseInterval = 500 * time.Millisecond
	// resignationsAtOnce keeps short the commits that moves have to share.
	resignationsAtOnce = 128
)

// An Eraser finishes what deleting a player begins: it takes them out of their tournaments and resigns
// their games. A pending erasure is a row, so it outlasts a crash. Any server may take its next step,
// and it does no harm if several do.
type Eraser struct {
	Reader  *store.Reader
	Writer  *store.Batcher
	Referee *referee.Referee
	// LeaveTournament takes a player out of one tournament, or reports that none is left.
	LeaveTournament func(ctx context.Context, player string) (done bool, err error)
	Log             *slog.Logger
}

// Run carries erasures out until ctx ends.
func (e Eraser) Run(ctx context.Context) {
	schedule.Every(ctx, eraseInterval, func() {
		for e.advanceAll(ctx) {
		}
	})
}

// advanceAll takes one step in each erasure, so that a player with many tournaments does not delay the
// others. It reports whether any got further. One that did not is tried again later.
func (e Eraser) advanceAll(ctx context.Context) (advanced bool) {
	players, _ := e.Reader.PendingErasures(ctx)
	for _, player := range players {
		err := e.advance(ctx, player)
		if errors.Is(err, store.ErrDamaged) {
			e.Reader.ReportDamage("", err)
		}
		advanced = advanced || err == nil
	}
	return advanced
}

func (e Eraser) advance(ctx context.Context, player string) error {
	if done, err := e.LeaveTournament(ctx, player); !done || err != nil {
		return err
	}
	namesLeft, err := e.Reader.HasNames(ctx, player)
	if err != nil {
		return err
	}
	if namesLeft { // They had more than the deletion itself could take.
		return e.Writer.Write(store.WriteOf(store.DeleteNames(player)))
	}
	if err := e.resignAll(ctx, player); err != nil {
		return err
	}
	if err := e.Writer.Write(store.FinishErasure(player)); err != nil {
		return err
	}
	e.Log.Info("a deleted player's name is erased", "player", player)
	return nil
}

// resignAll resigns a player's unfinished games. It skips any that cannot be read.
func (e Eraser) resignAll(ctx context.Context, player string) error {
	page := store.Page{Filter: store.OwnUnfinishedGames, Player: player, Limit: resignationsAtOnce}
	for {
		games, err := e.Reader.List(ctx, page)
		if err != nil || len(games) == 0 {
			return err
		}
		entries, err := e.Reader.Entries(ctx, games)
		if err != nil {
			return err
		}
		var group errgroup.Group
		for _, entry := range entries {
			group.Go(func() error { return e.resign(ctx, entry.Head.ID, player) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
		page.Before = games[len(games)-1]
	}
}

func (e Eraser) resign(ctx context.Context, game match.ID, player string) error {
	_, err := e.Referee.Do(ctx, game, match.Withdraw{By: &match.Player{ID: player}})
	if referee.IsUnreadable(err) || errors.Is(err, match.ErrNotYourSeat) { // The second would be damage too.
		return nil
	}
	return err
}
