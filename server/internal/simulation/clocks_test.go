package simulation

import (
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestEachMoveRestartsMoveTimeout(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(10*time.Second, 2)
		time.Sleep(9 * time.Second)
		s.do(id, moveNumber(3))
		s.wantTimeoutIn(10*time.Second, id)
		if result := s.after(0, id).Result; result.Outcome != match.XWon {
			s.Errorf("got result %+v, want a win for X", result)
		}
	})
}

func TestLateMoveLosesBeforeRunnerFindsTimeout(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		s.newGame(10*time.Second, 2)
		time.Sleep(50 * time.Millisecond) // The next two deadlines fall just after the poll for the first game.
		onTime, late := s.newGame(10*time.Second, 2), s.newGame(10*time.Second, 2)
		time.Sleep(10*time.Second - time.Microsecond)
		s.do(onTime, moveNumber(3))
		if s.after(time.Microsecond, late).Over() {
			s.Fatal("the runner ended the game before the late move could be tested")
		}
		s.wantError(late, moveNumber(3), engine.ErrGameOver)
		game := s.after(0, late)
		if game.Result != (match.Result{Outcome: match.OWon, Reason: match.Timeout}) || game.MoveCount != 2 {
			s.Errorf("got %+v, want X to lose on time after 2 moves", game)
		}
	})
}

func TestDeadlineIsExtendedByExactlyTheDowntime(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ timeout, used, downtime time.Duration }{
		{10 * time.Second, 0, time.Hour},
		{10 * time.Second, 4 * time.Second, 5 * time.Second},
		{10 * time.Second, 9 * time.Second, 300 * time.Millisecond},
		{5 * time.Minute, time.Minute, 2 * time.Hour},
	} {
		withServer(t, func(s *server) {
			id := s.newGame(tt.timeout, 2)
			time.Sleep(tt.used)
			s.restartAfter(tt.downtime)
			s.wantTimeoutIn(tt.timeout-tt.used, id)
		})
	}
}

func TestGameThatNobodyJoinsIsCanceled(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		setup := match.Setup{Rules: rules(time.Second), Seats: match.Seats{O: px}}
		game, err := s.Lobby.Create(s.Context(), px, "", setup)
		s.ok(err)
		// Simulating a whole day would be slow. Instead, stop the server for most of the day, and advance the
		// heartbeat so that the downtime is not recorded as an outage.
		s.stop()
		time.Sleep(24*time.Hour - 2*time.Minute)
		s.exec(`UPDATE heartbeat SET at_us = at_us + (24 * 60 - 2) * 60000000`)
		s.start()
		s.wantTimeoutIn(2*time.Minute, game.ID)
	})
}

func TestNoTimeoutWhileStoreIsUnavailable(t *testing.T) {
	t.Parallel()
	for _, outage := range []time.Duration{30 * time.Second, 1500 * time.Millisecond} {
		withServer(t, func(s *server) {
			id := s.newGame(time.Second, 2)
			s.intercept(func(func()) error { return errDisk })
			if s.after(outage, id).Over() || s.healthy.Load() {
				s.Error("during the outage, the game ended or the server reported that it was healthy")
			}
			s.wantError(id, moveNumber(3), store.ErrUnavailable)
			s.commitHook.Store(nil)
			// Wait for the next poll, which ends the outage.
			const interval = 200 * time.Millisecond
			s.after(interval-time.Duration(time.Now().UnixNano())%interval, id)
			s.wantTimeoutIn(time.Second, id)
			if !s.healthy.Load() {
				s.Error("the server is still unhealthy after the outage")
			}
		})
	}
}

// A commit can stall before it acquires the lock, or while it waits for the disk.
func TestStalledCommitIsNotChargedToEitherPlayer(t *testing.T) {
	t.Parallel()
	const stall = 2500 * time.Millisecond
	for name, startStall := range map[string]func(*server){
		"waiting for the lock": func(s *server) { s.holdLock(stall) },
		"waiting for the disk": func(s *server) {
			s.intercept(func(commit func()) error {
				s.commitHook.Store(nil)
				commit()
				time.Sleep(stall)
				return nil
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(s *server) {
				id := s.newGame(2*time.Second, 2)
				s.after(time.Second, id)
				startStall(s)
				s.do(id, moveNumber(3))
				s.wantTimeoutIn(2*time.Second, id)
				if outcome := s.after(0, id).Result.Outcome; outcome != match.XWon {
					s.Errorf("got outcome %v, want a win for X", outcome)
				}
			})
		})
	}
}

func TestMoveSentDuringOutageIsNotLate(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(2*time.Second, 2)
		s.after(time.Second, id)
		s.holdLock(2500 * time.Millisecond)
		time.Sleep(2 * time.Second)
		s.do(id, moveNumber(3))
		events, err := s.store.Reader().Events(s.Context(), store.Head{ID: id})
		if err != nil || events[3].Charged != time.Second.Microseconds() {
			s.Errorf("got events %+v and error %v, want 1s charged for the last move", events, err)
		}
	})
}

func TestSlowCommitsAreNotAnOutage(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(10*time.Second, 2)
		s.intercept(func(commit func()) error {
			commit()
			time.Sleep(1100 * time.Millisecond)
			return nil
		})
		updates := s.follow(id, time.Hour)
		deadline := (<-updates).Deadline
		ended := (<-updates).Game
		if ended == nil || ended.Result.Reason != match.Timeout ||
			ended.Updated.Before(deadline) || ended.Updated.Sub(deadline) > 5*time.Second {
			s.Errorf("got update %+v, want a timeout within 5s after %v", ended, deadline)
		}
	})
}

func TestHeartbeatReportsExtendedDeadlineImmediately(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Minute, 2)
		original := s.after(0, id).Deadline(nil)
		updates := s.follow(id, time.Hour)
		if first := <-updates; !first.Deadline.Equal(original) {
			s.Errorf("first heartbeat: got deadline %v, want the snapshot's deadline %v", first.Deadline, original)
		}
		s.holdLock(5 * time.Second)
		if second := <-updates; !second.DatabaseUnavailable || !second.Deadline.Equal(original) {
			s.Errorf("during the outage: got %+v, want a heartbeat that reports it", second)
		}
		if third := <-updates; third.Game != nil || third.Deadline.Sub(original) != 5*time.Second {
			s.Errorf("after a 5s outage: got %+v, want a heartbeat with the deadline extended by 5s", third)
		}
	})
}

func TestMoveJustAfterOutageIsNotChargedForOutage(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Minute, 2)
		s.after(time.Second, id)
		s.intercept(func(func()) error { return errDisk })
		s.after(1100*time.Millisecond, id)
		s.commitHook.Store(nil)
		s.do(id, moveNumber(3)) // This is the first commit after the outage, before any heartbeat.
		events, err := s.store.Reader().Events(s.Context(), store.Head{ID: id})
		if err != nil || events[3].Charged != time.Second.Microseconds() {
			s.Errorf("got events %+v and error %v, want 1s charged for the last move", events, err)
		}
	})
}

func TestNoOutageNotificationWithoutOutage(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		s.exec(`DELETE FROM outages`)
		uptime, notifications := jobs.NewUptime(s.DB, s.log, func(bool) {}), 0
		uptime.OnChange(func() { notifications++ })
		s.ok(uptime.Confirm(s.Context(), time.Now()))
		notifications = 0
		time.Sleep(time.Second)
		s.ok(uptime.Confirm(s.Context(), time.Now()))
		if notifications > 0 {
			s.Errorf("got %d outage notifications, want none, because each one wakes every watcher", notifications)
		}
	})
}

// newGameWithClock starts a game with ten minutes for each side. It plays the first two moves, which are not charged
// to the clocks.
func (s *server) newGameWithClock() match.ID {
	timed := rules(time.Hour)
	timed.Clock = match.Clock{Initial: 10 * time.Minute}
	game, err := s.Lobby.Create(s.Context(), px, "", match.Setup{Rules: timed, Seats: match.Seats{X: px, O: po}})
	s.ok(err)
	s.do(game.ID, moveNumber(1))
	s.do(game.ID, moveNumber(2))
	return game.ID
}

func TestTimeoutIsPromptWhenOneSideHasMuchLessTime(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGameWithClock()
		time.Sleep(10*time.Minute - 3*time.Second)
		a.do(id, moveNumber(3))
		time.Sleep(10 * time.Second) // At this point, the game is due when O's ten minutes run out.
		b.do(id, moveNumber(4))
		a.wantTimeoutIn(3*time.Second, id)
	})
}

func TestDowntimeIsNotChargedToClock(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGameWithClock()
		time.Sleep(time.Minute)
		s.restartAfter(time.Hour)
		time.Sleep(time.Minute)
		if left := s.do(id, moveNumber(3)).TimeLeft(engine.X); left != 8*time.Minute {
			t.Errorf("got %v left for X, want 8m", left)
		}
	})
}

func TestOutageIsKeptWhileAnyGameMightNeedIt(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		const day = 24 * time.Hour
		// skipTime advances the time without recording an outage. Simulating such a long period would be slow.
		skipTime := func(d time.Duration) {
			s.stop()
			time.Sleep(d)
			s.exec(fmt.Sprint(`UPDATE heartbeat SET at_us = `, time.Now().UnixMicro()))
			s.start()
			time.Sleep(time.Second)
		}
		outages := func() int { return s.count(`SELECT count(*) FROM outages`) }
		skipTime(10 * day)
		id := s.newGame(match.MaxTime, 2)
		for range 3 {
			time.Sleep(time.Second)
			s.restartAfter(100 * day)
		}
		must.Equal(s, "the outages, counting the one before the first start", outages(), 4)
		skipTime(match.MaxTime - time.Minute)
		must.Equal(s, "the outages while the game still needs three", outages(), 3)
		s.wantTimeoutIn(time.Minute-4*time.Second, id)
		skipTime(2 * day)
		must.Equal(s, "the outages at the end", outages(), 0)
	})
}

func TestUnrecordedOutageDoesNotExpireEarlierOutages(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 2)
		s.restartAfter(2 * time.Hour)
		time.Sleep(5 * time.Second)
		s.stop()
		suspendable := s.newCore()
		for _, suspended := range []time.Duration{time.Second, 40 * 24 * time.Hour, time.Second} {
			// Unlike a restarted server, a suspended server remembers the earlier outages.
			time.Sleep(suspended)
			s.ok(suspendable.Uptime.Confirm(s.Context(), time.Now()))
		}
		suspendable.Close()
		s.start()
		if game := s.after(time.Minute, id); game.Over() {
			s.Errorf("got result %+v, want the game to be in progress", game.Result)
		}
	})
}
