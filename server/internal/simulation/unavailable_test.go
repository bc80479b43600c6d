package simulation

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/games"
)

// received advances the time by d, and returns the updates that arrive in that time.
func received(updates <-chan games.Update, d time.Duration) (all []games.Update) {
	end := time.After(d)
	for {
		select {
		case update := <-updates:
			all = append(all, update)
		case <-end:
			synctest.Wait()
			for len(updates) > 0 {
				all = append(all, <-updates)
			}
			return all
		}
	}
}

func TestHeartbeatsReportOutageUntilDeadlineIsExtended(t *testing.T) {
	t.Parallel()
	const length = 6 * time.Second
	for name, startOutage := range map[string]func(*server){
		"a stall before a commit": func(s *server) { s.holdLock(length) },
		"a stall within a commit": func(s *server) {
			s.intercept(func(commit func()) error {
				s.commitHook.Store(nil)
				commit()
				time.Sleep(length)
				return nil
			})
		},
		"failing commits": func(s *server) {
			s.intercept(func(func()) error { return errDisk })
			time.AfterFunc(length, func() { s.commitHook.Store(nil) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(s *server) {
				id := s.newGame(time.Minute, 2)
				rare, frequent := s.follow(id, time.Hour), s.follow(id, time.Second)
				deadline := received(rare, 1100*time.Millisecond)[0].Deadline
				startOutage(s)
				during := games.Update{Deadline: deadline, DatabaseUnavailable: true}
				must.Equal(t, "the first two seconds", received(rare, 2*time.Second), []games.Update{during})
				received(frequent, 0)
				must.Equal(t, "the next two seconds", received(frequent, 2*time.Second), []games.Update{during, during})

				after := received(rare, length)
				final := games.Update{Deadline: s.after(0, id).Deadline(s.Uptime.Known().Outages)}
				if final.Deadline.Before(deadline.Add(length)) {
					t.Errorf("got deadline %v, want at least %v", final.Deadline, deadline.Add(length))
				}
				for len(after) > 0 && after[0].DatabaseUnavailable {
					after = after[1:]
				}
				must.Equal(t, "the heartbeats after the outage", after, []games.Update{final})
			})
		})
	}
}

func TestHeartbeatsDoNotReportIdleOrSlowDatabase(t *testing.T) {
	t.Parallel()
	for _, commitTime := range []time.Duration{0, 1100 * time.Millisecond} {
		withServer(t, func(s *server) {
			id := s.newGame(time.Hour, 2)
			s.intercept(func(commit func()) error {
				time.Sleep(commitTime)
				commit()
				return nil
			})
			want := []games.Update{{Deadline: s.after(0, id).Deadline(nil)}}
			must.Equal(t, "the heartbeats", received(s.follow(id, time.Hour), 2*time.Minute), want)
			s.commitHook.Store(nil)
		})
	}
}
