package simulation

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestNothingIsSeenBeforeItsCommit(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 0)
		seen, release, replied := s.follow(id, 0), make(chan struct{}), make(chan error, 1)
		s.intercept(func(commit func()) error {
			<-release
			commit()
			return nil
		})
		ctx, hangUp := context.WithCancel(s.Context())
		go func() {
			_, err := s.Referee.Do(ctx, id, moveNumber(1))
			replied <- err
		}()
		if v := s.after(0, id).Version; v != 1 || len(seen) > 0 || len(replied) > 0 {
			s.Errorf("before the commit: version %d, %d snapshots, %d replies", v, len(seen), len(replied))
		}
		hangUp() // This must not keep the move from being announced.
		close(release)
		if v := (<-seen).Game.Version; v != 2 || <-replied != nil {
			s.Errorf("after the commit: version %d", v)
		}
	})
}

func TestAWriteOfUnknownOutcome(t *testing.T) {
	t.Parallel()
	for _, stored := range []bool{true, false} {
		withServer(t, func(s *server) {
			id := s.newGame(time.Hour, 0)
			seen := s.follow(id, 0)
			s.intercept(func(commit func()) error {
				if stored {
					commit()
				}
				return errDisk
			})
			s.wantRefusal(id, moveNumber(1), store.ErrUnavailable)
			synctest.Wait()
			if (len(seen) == 1) != stored || (s.after(0, id).Version == 2) != stored {
				s.Errorf("stored is %v, but the watcher saw %d versions", stored, len(seen))
			}
			s.around.Store(nil)
			s.do(id, moveNumber(1))
			if s.after(0, id).Version != 2 || len(seen) != 1 {
				s.Errorf("after the repeat the watcher has seen %d versions", len(seen))
			}
		})
	}
}

func TestWhatCannotBeReadInFullIsNotRefereed(t *testing.T) {
	t.Parallel()
	for change, want := range map[string]error{
		`detail = replace(detail, '"size"', '"variant":3,"size"') WHERE version = 1`: store.ErrNewer,
		`detail = replace(detail, '"size"', '"depth":2,"size"') WHERE version = 1`:   store.ErrNewer,
		`detail = '{"result":{"outcome":3,"reason":99}}' WHERE version = 2`:          store.ErrNewer,
		`kind = 99 WHERE version = 2`:                                                store.ErrNewer,
		`detail = substr(detail, 1, 9) WHERE version = 1`:                            store.ErrDamaged,
		`cell_row = 3 WHERE version = 2`:                                             store.ErrDamaged,
		`version = 9 WHERE version = 2`:                                              store.ErrDamaged,
	} {
		withServer(t, func(s *server) {
			odd, sound := s.newGame(10*time.Second, 1), s.newGame(10*time.Second, 2)
			s.exec(`UPDATE events SET ` + change + ` AND game = 1`)
			s.restartAfter(0)
			s.wantRefusal(odd, moveNumber(2), want)
			s.wantTimeoutIn(10*time.Second, sound)
			if !s.healthy.Load() {
				s.Errorf("%s passed for an outage", change)
			}
		})
	}
}

func TestAwaitingARematchEnds(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		w, err := s.Referee.Watch(s.Context(), s.newGame(time.Hour, 7), games.WatchOptions{After: 8, AwaitRematch: true})
		s.ok(err)
		defer w.Close()
		began := time.Now()
		if _, err := w.Next(s.Context()); !errors.Is(err, io.EOF) || time.Since(began) != 10*time.Minute {
			s.Errorf("%v after %v", err, time.Since(began))
		}
	})
}

func TestTheComputerGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		// A core that is not running stores the game, as a server would that died while it thought.
		setup := match.Setup{Rules: rules(time.Second), Seats: match.Seats{X: match.Computer(bot.Hard), O: po}}
		dying := s.newCore()
		defer dying.Close()
		game, err := dying.Referee.Create(s.Context(), match.NewID(), setup, store.Write{})
		s.ok(err)
		s.restartAfter(time.Minute)
		if game := s.after(sweep, game.ID); game.Turn() != engine.O {
			s.Errorf("the computer has not moved: %+v", game)
		}
	})
}

func TestPlayIsLoggedOnceAMinuteWhileThereIsAny(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		var log strings.Builder
		db.log = slog.New(slog.NewTextHandler(&log, nil))
		s := db.newServer()
		s.newGame(time.Second, 3)
		s.newGame(time.Hour, 2)
		time.Sleep(5 * time.Minute)
		s.stop()
		if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "games_created=2 moves=5 games_ended=1") {
			t.Errorf("the log is %q", got)
		}
	})
}
