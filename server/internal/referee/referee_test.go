package referee

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestNothingIsSeenBeforeItsCommit(t *testing.T) {
	withFixture(t, func(f *fixture) {
		id := f.newGame(time.Hour, 0)
		seen, release, replied := f.follow(id), make(chan struct{}), make(chan error, 1)
		f.intercept(func(commit func()) error { <-release; commit(); return nil })
		ctx, hangUp := context.WithCancel(f.Context())
		go func() {
			_, err := f.Do(ctx, id, moveNumber(1))
			replied <- err
		}()
		if v := f.after(0, id).Version; v != 1 || len(seen) > 0 || len(replied) > 0 {
			f.Errorf("before the commit: version %d, %d snapshots, %d replies", v, len(seen), len(replied))
		}
		hangUp() // which must not keep the move from being announced
		close(release)
		if v := <-seen; v != 2 || <-replied != nil {
			f.Errorf("after the commit: version %d", v)
		}
	})
}

func TestAWriteOfUnknownOutcome(t *testing.T) {
	for _, stored := range []bool{true, false} {
		withFixture(t, func(f *fixture) {
			id := f.newGame(time.Hour, 0)
			seen := f.follow(id)
			f.intercept(func(commit func()) error {
				if stored {
					commit()
				}
				return errDisk
			})
			if _, err := f.Do(f.Context(), id, moveNumber(1)); !errors.Is(err, store.ErrUnavailable) {
				f.Fatalf("got %v", err)
			}
			if synctest.Wait(); (len(seen) == 1) != stored || (f.after(0, id).Version == 2) != stored {
				f.Errorf("stored is %v, but the watcher saw %d versions", stored, len(seen))
			}
			f.around.Store(nil)
			_, err := f.Do(f.Context(), id, moveNumber(1))
			if f.ok(err); f.after(0, id).Version != 2 || len(seen) != 1 {
				f.Errorf("after the repeat the watcher has seen %d versions", len(seen))
			}
		})
	}
}

func TestEachMoveRestartsTheClock(t *testing.T) {
	withFixture(t, func(f *fixture) {
		id := f.newGame(10*time.Second, 2)
		time.Sleep(9 * time.Second)
		_, err := f.Do(f.Context(), id, moveNumber(3))
		f.ok(err)
		f.wantTimeoutIn(10*time.Second, id)
		if winner := f.after(0, id).Winner; winner != engine.X {
			f.Errorf("%v won", winner)
		}
	})
}

func TestNobodyLosesForDowntime(t *testing.T) {
	for _, tt := range []struct{ timeout, downtime, left time.Duration }{
		{10 * time.Second, time.Hour, 10 * time.Second},
		{10 * time.Second, 5 * time.Second, 10 * time.Second},
		{time.Hour, 2 * time.Hour, time.Minute},
		{time.Hour, 58 * time.Minute, 2 * time.Minute},
	} {
		withFixture(t, func(f *fixture) {
			id := f.newGame(tt.timeout, 2)
			f.restartAfter(tt.downtime)
			f.wantTimeoutIn(tt.left, id)
		})
	}
}

func TestNobodyLosesWhileTheStoreIsAway(t *testing.T) {
	withFixture(t, func(f *fixture) {
		id := f.newGame(10*time.Second, 2)
		f.intercept(func(func()) error { return errDisk })
		if f.after(30*time.Second, id).Over() || f.healthy.Load() {
			f.Error("the outage went unnoticed")
		}
		f.around.Store(nil)
		if f.wantTimeoutIn(10*time.Second, id); !f.healthy.Load() {
			f.Error("the recovery went unnoticed")
		}
	})
}

func TestAGameThatNobodyJoinsIsCancelled(t *testing.T) {
	withFixture(t, func(f *fixture) {
		s, err := f.Create(f.Context(), px, "", match.Setup{Rules: rules(time.Second), Seats: match.Seats{O: px}})
		f.ok(err)
		f.restartAfter(24*time.Hour - 2*time.Minute)
		f.wantTimeoutIn(2*time.Minute, s.ID)
	})
}

func TestMemoryIsABoundedCache(t *testing.T) {
	withFixture(t, func(f *fixture) {
		held := func() int {
			f.rooms.mu.Lock()
			defer f.rooms.mu.Unlock()
			return len(f.rooms.byID)
		}
		idle, watched := f.newGame(time.Hour, 2), f.newGame(time.Hour, 2)
		f.follow(watched)
		f.newGame(time.Hour, 7) // won
		if _, err := f.Get(f.Context(), match.NewID()); !errors.Is(err, ErrGameNotFound) || held() != 2 {
			f.Errorf("%d games in memory (%v), want the idle and the watched", held(), err)
		}
		if time.Sleep(idleLife + time.Second); held() != 1 {
			f.Errorf("%d games in memory, want the watched", held())
		}
		m := f.after(0, idle)
		for range idleBudget / roomWeight {
			rm := f.rooms.enter(match.NewID())
			rm.publish(m)
			f.rooms.leave(rm)
		}
		if want := 1 + idleBudget/(roomWeight+3); held() != want || m.MoveCount != 2 {
			f.Errorf("%d games in memory, want %d", held(), want)
		}
	})
}

func TestAwaitingARematchEnds(t *testing.T) {
	withFixture(t, func(f *fixture) {
		w, err := f.Watch(f.Context(), f.newGame(time.Hour, 7), 8, true)
		f.ok(err)
		defer w.Close()
		began := time.Now()
		if _, err := w.Next(f.Context(), nil); !errors.Is(err, io.EOF) || time.Since(began) != rematchPatience {
			f.Errorf("%v after %v", err, time.Since(began))
		}
	})
}

func TestTheComputerGoesOnAfterARestart(t *testing.T) {
	withFixture(t, func(f *fixture) {
		// The server stored this game, and died while it thought.
		e := match.Create(match.Setup{Rules: rules(time.Second), Seats: match.Seats{X: match.Computer(bot.Hard), O: po}}, time.Now())
		m, err := match.Replay(match.NewID(), e)
		f.ok(errors.Join(err, f.write(store.Creation(m, e))))
		f.restartAfter(time.Minute)
		if m := f.after(2*sweepInterval, m.ID); m.Turn() != engine.O {
			f.Errorf("the computer has not moved: %+v", m.Snapshot)
		}
	})
}

// seek calls FindMatch in the background.
func (f *fixture) seek(ctx context.Context, p *match.Player, request string, r match.Rules) <-chan *match.Snapshot {
	found := make(chan *match.Snapshot, 1)
	go func(referee *Referee) {
		if s, err := referee.FindMatch(ctx, p, request, r); err == nil {
			found <- s
		}
	}(f.Referee)
	synctest.Wait()
	return found
}

func TestWhoIsPaired(t *testing.T) {
	withFixture(t, func(f *fixture) {
		ctx, leave := context.WithCancel(f.Context())
		f.seek(ctx, po, "", rules(time.Minute))
		leave()
		first, second := f.seek(f.Context(), px, "1", rules(time.Minute)), f.seek(f.Context(), px, "2", rules(time.Minute))
		otherRules := f.seek(f.Context(), po, "", rules(time.Hour))
		if time.Sleep(3 * seekLease); len(first)+len(second)+len(otherRules) > 0 {
			f.Fatal("paired with a leaver, with themselves, or across rules")
		}

		game := <-f.seek(f.Context(), po, "", rules(time.Minute))
		if (<-first).ID != game.ID || len(second) > 0 || !game.Listed || game.Turn() != engine.X {
			f.Errorf("the first to ask did not get %+v", game)
		}
		f.restartAfter(0)
		if again := <-f.seek(f.Context(), px, "1", rules(time.Hour)); again.ID != game.ID {
			f.Errorf("a repeat got %s, not %s", again.ID, game.ID)
		}
	})
}

func TestASeekerWhoseServerDiedLeavesTheQueue(t *testing.T) {
	withFixture(t, func(f *fixture) {
		orphan := store.Seeker{Player: po, RequestID: "1", Rules: rules(time.Minute), Lease: time.Now().Add(seekLease)}
		f.ok(f.write(store.Seek{Seeker: orphan}))
		time.Sleep(seekLease)
		if found := f.seek(f.Context(), px, "", rules(time.Minute)); len(found) > 0 {
			f.Error("paired with someone who is gone")
		}
	})
}
