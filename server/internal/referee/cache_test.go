package referee

import (
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// Package simulation has the tests that need no look inside.
func TestMemoryIsABoundedCache(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ok := func(_ any, err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		ctx := t.Context()
		db, err := sqlite.Open(ctx, filepath.Join(t.TempDir(), "test.db"), slog.Default())
		ok(db, err)
		defer db.Close()
		writer := store.NewBatcher(db, false)
		defer writer.Close()
		r := New(Config{Log: slog.New(slog.DiscardHandler), Reader: db.Reader(), Writer: writer, Schedule: schedule.New(db.Reader(), writer, slog.Default(), func(bool) {})})
		go r.Run(ctx)
		held := func() int {
			r.cache.mu.Lock()
			defer r.cache.mu.Unlock()
			return len(r.cache.rooms)
		}

		player := &match.Player{ID: "x"}
		setup := match.Setup{Rules: match.Rules{Size: 3, WinLength: 3, MoveTimeout: time.Hour}, Seats: match.Seats{X: player, O: player}}
		for _, id := range []match.ID{"idle", "watched", "over"} {
			ok(r.Create(ctx, id, setup, store.Write{}))
			ok(r.Do(ctx, id, match.Move{By: player}))
		}
		ok(r.Watch(ctx, "watched", WatchOptions{}))
		ok(r.Do(ctx, "over", match.Resign{By: player}))
		if _, err := r.Get(ctx, "unknown"); !errors.Is(err, ErrGameNotFound) || held() != 2 {
			t.Errorf("%d games in memory (%v), want the idle and the watched", held(), err)
		}
		time.Sleep(idleLife + 2*time.Second)
		if held() != 1 {
			t.Errorf("%d games in memory, want the watched", held())
		}

		game, err := r.Get(ctx, "idle")
		ok(game, err)
		for range idleBudget / roomWeight {
			rm := r.cache.enter(match.NewID())
			rm.publish(&match.Match{Snapshot: game}, 0)
			r.cache.leave(rm)
		}
		if want := 1 + idleBudget/(roomWeight+2); held() != want || game.MoveCount != 1 {
			t.Errorf("%d games in memory, want %d", held(), want)
		}
	})
}
