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

func TestEachMoveRestartsTheClock(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(10*time.Second, 2)
		time.Sleep(9 * time.Second)
		s.do(id, moveNumber(3))
		s.wantTimeoutIn(10*time.Second, id)
		if result := s.after(0, id).Result; result.Outcome != match.XWon {
			s.Errorf("the result is %+v", result)
		}
	})
}

func TestALateMoveLosesBeforeAnySweep(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		s.newGame(10*time.Second, 2)
		time.Sleep(50 * time.Millisecond) // The next deadlines fall just after the sweep for that game.
		punctual, late := s.newGame(10*time.Second, 2), s.newGame(10*time.Second, 2)
		time.Sleep(10*time.Second - time.Microsecond)
		s.do(punctual, moveNumber(3))
		if s.after(time.Microsecond, late).Over() {
			s.Fatal("a sweep has come by")
		}
		s.wantRefusal(late, moveNumber(3), engine.ErrGameOver)
		if game := s.after(0, late); game.Result != (match.Result{Outcome: match.OWon, Reason: match.Timeout}) || game.MoveCount != 2 {
			s.Errorf("the game came to %+v", game)
		}
	})
}

func TestDowntimeIsNotChargedAndGivesNothingMore(t *testing.T) {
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

func TestAGameThatNobodyJoinsIsCancelled(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		game, err := s.Lobby.Create(s.Context(), px, "", match.Setup{Rules: rules(time.Second), Seats: match.Seats{O: px}})
		s.ok(err)
		// With its outage forgotten, this stands for a day that would take long to simulate.
		s.stop()
		time.Sleep(24*time.Hour - 2*time.Minute)
		s.exec(`UPDATE heartbeat SET at_us = at_us + (24 * 60 - 2) * 60000000`)
		s.start()
		s.wantTimeoutIn(2*time.Minute, game.ID)
	})
}

func TestNobodyLosesWhileTheStoreIsAway(t *testing.T) {
	t.Parallel()
	for _, away := range []time.Duration{30 * time.Second, 1500 * time.Millisecond} {
		withServer(t, func(s *server) {
			id := s.newGame(time.Second, 2)
			s.intercept(func(func()) error { return errDisk })
			if s.after(away, id).Over() || s.healthy.Load() {
				s.Error("the outage went unnoticed")
			}
			s.wantRefusal(id, moveNumber(3), store.ErrUnavailable)
			s.around.Store(nil)
			s.after(200*time.Millisecond-time.Duration(time.Now().UnixNano())%(200*time.Millisecond), id) // The next sweep ends the outage.
			s.wantTimeoutIn(time.Second, id)
			if !s.healthy.Load() {
				s.Error("the recovery went unnoticed")
			}
		})
	}
}

// A stall may come before a commit has the lock, or while it waits for the disk.
func TestAStalledCommitIsChargedToNobody(t *testing.T) {
	t.Parallel()
	const stall = 2500 * time.Millisecond
	for name, begin := range map[string]func(*server){
		"for the lock": func(s *server) { s.holdLock(stall) },
		"for the disk": func(s *server) {
			s.intercept(func(commit func()) error {
				s.around.Store(nil)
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
				begin(s)
				s.do(id, moveNumber(3))
				s.wantTimeoutIn(2*time.Second, id)
				if outcome := s.after(0, id).Result.Outcome; outcome != match.XWon {
					s.Errorf("the outcome is %v, want a win for X", outcome)
				}
			})
		})
	}
}

func TestAMoveSentInAnOutageIsNotLate(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(2*time.Second, 2)
		s.after(time.Second, id)
		s.holdLock(2500 * time.Millisecond)
		time.Sleep(2 * time.Second)
		s.do(id, moveNumber(3))
		events, err := s.store.Reader().Events(s.Context(), store.Head{ID: id})
		if err != nil || events[3].Charged != time.Second.Microseconds() {
			s.Errorf("the log is %+v, %v", events, err)
		}
	})
}

func TestSlowCommitsAreNoOutage(t *testing.T) {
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
		if ended == nil || ended.Result.Reason != match.Timeout || ended.Updated.Before(deadline) || ended.Updated.Sub(deadline) > 5*time.Second {
			s.Errorf("with the deadline at %v, the next update is %+v", deadline, ended)
		}
	})
}

func TestAHeartbeatTellsAtOnceOfAMovedDeadline(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Minute, 2)
		stated := s.after(0, id).Deadline(nil)
		updates := s.follow(id, time.Hour)
		if first := <-updates; !first.Deadline.Equal(stated) {
			s.Errorf("the first heartbeat says %v, and the snapshot %v", first.Deadline, stated)
		}
		s.holdLock(5 * time.Second)
		if second := <-updates; second.Game != nil || second.Deadline.Sub(stated) != 5*time.Second {
			s.Errorf("after an outage of 5 s: %+v", second)
		}
	})
}

func TestAMoveJustAfterAnOutageIsNotChargedForIt(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Minute, 2)
		s.after(time.Second, id)
		s.intercept(func(func()) error { return errDisk })
		s.after(1100*time.Millisecond, id)
		s.around.Store(nil)
		s.do(id, moveNumber(3)) // No heartbeat has come between.
		events, err := s.store.Reader().Events(s.Context(), store.Head{ID: id})
		if err != nil || events[3].Charged != time.Second.Microseconds() {
			s.Errorf("the log is %+v, %v", events, err)
		}
	})
}

func TestAStoreWithNoOutageGivesNoNewsOfOne(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		s.exec(`DELETE FROM outages`)
		times, news := jobs.NewUptime(s.DB, s.log, func(bool) {}), 0
		times.OnOutage(func() { news++ })
		s.ok(times.Confirm(s.Context(), time.Now()))
		news = 0
		time.Sleep(time.Second)
		s.ok(times.Confirm(s.Context(), time.Now()))
		if news > 0 {
			s.Error("every watcher would wake at each heartbeat")
		}
	})
}

// newGameOnTheClock starts a game with ten minutes a side, and makes the moves that are not charged.
func (s *server) newGameOnTheClock() match.ID {
	timed := rules(time.Hour)
	timed.Clock = match.Clock{Initial: 10 * time.Minute}
	game, err := s.Lobby.Create(s.Context(), px, "", match.Setup{Rules: timed, Seats: match.Seats{X: px, O: po}})
	s.ok(err)
	s.do(game.ID, moveNumber(1))
	s.do(game.ID, moveNumber(2))
	return game.ID
}

func TestAFlagFallsOnTimeWhenOneSideHasFarLess(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGameOnTheClock()
		time.Sleep(10*time.Minute - 3*time.Second)
		a.do(id, moveNumber(3))
		time.Sleep(10 * time.Second) // The game is now due when O's ten minutes end.
		b.do(id, moveNumber(4))
		a.wantTimeoutIn(3*time.Second, id)
	})
}

func TestDowntimeIsNotChargedToAClock(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGameOnTheClock()
		time.Sleep(time.Minute)
		s.restartAfter(time.Hour)
		time.Sleep(time.Minute)
		if left := s.do(id, moveNumber(3)).TimeLeft(engine.X); left != 8*time.Minute {
			t.Errorf("X has %v left", left)
		}
	})
}

func TestAnOutageIsDeletedOnlyOnceNoGameCanNeedIt(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		const day = 24 * time.Hour
		// playFor lets time pass that would take long to simulate, without recording it as an outage.
		playFor := func(d time.Duration) {
			s.stop()
			time.Sleep(d)
			s.exec(fmt.Sprint(`UPDATE heartbeat SET at_us = `, time.Now().UnixMicro()))
			s.start()
			time.Sleep(time.Second)
		}
		outages := func() int { return s.count(`SELECT count(*) FROM outages`) }
		playFor(10 * day)
		id := s.newGame(match.MaxTime, 2)
		for range 3 {
			time.Sleep(time.Second)
			s.restartAfter(100 * day)
		}
		must.Equal(s, "the outages, counting the one before the first start", outages(), 4)
		playFor(match.MaxTime - time.Minute)
		must.Equal(s, "the outages while the game still needs three", outages(), 3)
		s.wantTimeoutIn(time.Minute-4*time.Second, id)
		playFor(2 * day)
		must.Equal(s, "the outages at the end", outages(), 0)
	})
}

func TestAnOutageThatIsNotYetRecordedMakesNoOtherObsolete(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 2)
		s.restartAfter(2 * time.Hour)
		time.Sleep(5 * time.Second)
		s.stop()
		suspendable := s.newCore()
		for _, suspended := range []time.Duration{time.Second, 40 * 24 * time.Hour, time.Second} {
			time.Sleep(suspended) // Unlike one that restarts, a suspended server remembers the earlier outages.
			s.ok(suspendable.Uptime.Confirm(s.Context(), time.Now()))
		}
		suspendable.Close()
		s.start()
		if game := s.after(time.Minute, id); game.Over() {
			s.Errorf("the game came to %+v", game.Result)
		}
	})
}
